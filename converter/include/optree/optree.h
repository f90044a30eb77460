// All of the library, apart from json.h. docs/library.md is the guide.
#pragma once

#include "optree/builder.h"
#include "optree/diagnostics.h"
#include "optree/editor.h"
#include "optree/emit_c.h"
#include "optree/error.h"
#include "optree/io.h"
#include "optree/lookup.h"
#include "optree/module.h"
#include "optree/passes.h"
#include "optree/print.h"
#include "optree/spell.h"
#include "optree/verify.h"
#include "optree/views.h"
