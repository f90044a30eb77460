"""How to use each of GCC's attributes and pragmas, or why no source can show it in an export."""

from dataclasses import dataclass

# In each source, `@` is where the attribute goes.
PRELUDE = """
void *model(const char *, int, ...) __attribute__((cold, nonnull)); void release(void *); void tidy(int *);
#ifdef __cplusplus
extern "C" {
#endif
int target_variable = 1; void *target_function(const char *text, int size, ...) { return 0; }
#ifdef __cplusplus
}
#endif
"""

SUBJECTS = {
    "function": "@ void *subject(const char *text, int size, ...);",
    "definition": "@ void *subject(const char *text, int size, ...) { return 0; }",
    "variable": "@ int subject;",
    "local": "int owner(void) { @ int subject = 1; return subject; }",
    "static local": "int owner(void) { @ static int subject; return subject; }",
    "parameter": "void owner(@ int subject);",
    "defined parameter": "void owner(@ int subject) {}",
    "field": "struct owner { char first; @ int subject; };",
    "typedef": "@ typedef int subject;",
    "function pointer": "@ void *(*subject)(const char *text, int size, ...);",
    "record": "struct @ subject { char first; int second; };",
    "union": "union @ subject { int *first; long *second; };",
    "enum": "enum @ subject { first };",
    "enumerator": "enum owner { subject @ };",
    "label": "void owner(void) { goto subject; subject: @; }",
    "statement": "int owner(int n) { switch (n) { case 1: ++n; @; case 2: ++n; } return n; }",
}
CXX_SUBJECTS = {
    "namespace": "inline namespace subject @ {}",
    "method": "struct owner { @ void *subject(const char *text, int size, ...); };",
    "alias": "using subject @ = int;",
}
# A standard attribute goes before a label and before a namespace's name.
STANDARD_PLACES = {
    "label": "void owner(void) { goto subject; @ subject:; }",
    "namespace": "inline namespace @ subject {}",
}


@dataclass(frozen=True)
class Sample:
    arguments: tuple[str, ...] = ("",)  # Each is tried.
    subject: str = ""  # For an attribute that suits none of the usual subjects.
    flags: tuple[str, ...] = ()


def _with(*arguments: str, subject: str = "", flags: tuple[str, ...] = ()) -> Sample:
    return Sample(tuple(f"({each})" if each else "" for each in arguments), subject, flags)


_TRANSACTIONAL = Sample(flags=("-fgnu-tm",))
_I386 = Sample(flags=("-m32",))
_CMSE = ("-mcmse", "-march=armv8-m.main", "-mthumb")

SAMPLES = {
    "abi_tag": _with('"tag"'),
    "access": _with("read_only, 1"),
    "alias": _with('"target_function"'),
    "aligned": _with("", "64"),
    "alloc_align": _with("2"),
    "alloc_size": _with("2"),
    "always_inline": Sample(subject="@ inline int subject(void) { return 0; }"),
    "artificial": Sample(subject="@ inline int subject(void) { return 0; }"),
    "assume_aligned": _with("16"),
    "callee_pop_aggregate_return": _with("1", flags=("-m32",)),
    "cdecl": _I386,
    "cleanup": _with("tidy"),
    "cmse_nonsecure_call": Sample(subject="@ void (*subject)(void);", flags=_CMSE),
    "cmse_nonsecure_entry": Sample(subject="@ void subject(void) {}", flags=_CMSE),
    "constructor": _with("", "200"),
    "copy": _with("model"),
    "deprecated": _with("", '"why"'),
    "destructor": _with("", "200"),
    "error": _with('"why"'),
    "fastcall": _I386,
    "fentry_name": _with('"hook"'),
    "fentry_section": _with('"hooks"'),
    "format": _with("printf, 1, 3"),
    "format_arg": _with("1", subject="@ char *subject(const char *text);"),
    "function_return": _with('"thunk"'),
    "gnu_inline": Sample(subject="@ extern inline int subject(void) { return 0; }"),
    "ifunc": _with('"target_function"'),
    "indirect_branch": _with('"thunk"'),
    "init_priority": _with("200", subject="struct object { object(); }; @ object subject;"),
    "interrupt": Sample(subject="@ void subject(void *frame);"),
    "malloc": _with("", "release"),
    "mode": _with("QI"),
    "no_sanitize": _with('"address"', '"bounds"'),
    "nocf_check": Sample(flags=("-fcf-protection",)),
    "nodiscard": _with("", '"why"'),
    "nonnull": _with("", "1"),
    "nonstring": Sample(subject="@ char subject[4];"),
    "optimize": _with('"O3"'),
    "patchable_function_entry": _with("2, 1"),
    "pcs": _with('"aapcs"'),
    "persistent": Sample(subject="@ int subject = 1;"),
    "regparm": _with("2", flags=("-m32",)),
    "scalar_storage_order": _with('"big-endian"'),
    "section": _with('"own"'),
    "sseregparm": _I386,
    "stdcall": _I386,
    "symver": _with('"subject@V1"'),
    "target": _with("TARGET_OPTION"),
    "target_clones": _with('"default", TARGET_OPTION'),
    "thiscall": _I386,
    "tls_model": _with('"initial-exec"', subject="@ __thread int subject;"),
    "transaction_callable": _TRANSACTIONAL,
    "transaction_may_cancel_outer": _TRANSACTIONAL,
    "transaction_pure": _TRANSACTIONAL,
    "transaction_safe": _TRANSACTIONAL,
    "transaction_safe_dynamic": Sample(subject="struct owner { @ virtual void subject(); };", flags=("-fgnu-tm",)),
    "transaction_unsafe": _TRANSACTIONAL,
    "unavailable": _with("", '"why"'),
    "vector_size": _with("16"),
    "visibility": _with('"hidden"', subject="namespace subject @ { int member; }"),
    "warn_if_not_aligned": _with("4"),
    "warning": _with('"why"'),
    "weakref": _with('"target_function"', subject="@ static void *subject(const char *text, int size, ...);"),
    "zero_call_used_regs": _with('"all"'),
}

_GIMPLE = "only the GIMPLE front end takes it"
_OBJECTIVE_C = "it is for Objective-C"
_OTHER_SYSTEM = "it is for Windows or Symbian"

NOT_TRIED = {
    "NSObject": _OBJECTIVE_C,
    "dllexport": _OTHER_SYSTEM,
    "dllimport": _OTHER_SYSTEM,
    "interfacearm": _OTHER_SYSTEM,
    "notshared": _OTHER_SYSTEM,
    "objc_nullability": _OBJECTIVE_C,
    "objc_root_class": _OBJECTIVE_C,
    "shared": _OTHER_SYSTEM,
    "signed_bool_precision": _GIMPLE,
    "transaction_wrap": "GCC keeps it only in a table that a plugin cannot read",
    "vector_mask": _GIMPLE,
}

# By attribute and subject: where GCC takes an attribute without a word, and then does nothing with it.
_TYPE_OF_NO_OBJECT = "it changes the subject's type, of which there is no object"
WITHOUT_EFFECT = {
    ("may_alias", "enumerator"): _TYPE_OF_NO_OBJECT,
    ("may_alias", "label"): _TYPE_OF_NO_OBJECT,
    ("mode", "enumerator"): _TYPE_OF_NO_OBJECT,
    ("vector_size", "enumerator"): _TYPE_OF_NO_OBJECT,
    ("visibility", "namespace"): "it goes to the members, and its own subject has one",
}

_FUNCTION = "int subject(int n) { return n; }"
_LOOP = "void subject(int *a) {\n@\nfor (int i = 0; i < 8; ++i) a[i] = 0; }"

# Each source is compiled with and without the text that takes the place of `@`.
PRAGMAS = {
    "GCC ivdep": [("#pragma GCC ivdep", _LOOP)],
    "GCC optimize": [('#pragma GCC optimize ("O3")', f"@\n{_FUNCTION}")],
    "GCC pop_options": [("#pragma GCC pop_options", f'#pragma GCC push_options\n#pragma GCC optimize ("O3")\n@\n{_FUNCTION}')],
    "GCC reset_options": [("#pragma GCC reset_options", f'#pragma GCC optimize ("O3")\n@\n{_FUNCTION}')],
    "GCC target": [("#pragma GCC target (TARGET_OPTION)", f"@\n{_FUNCTION}")],
    "GCC unroll": [("#pragma GCC unroll 4", _LOOP)],
    "GCC visibility": [("#pragma GCC visibility push(hidden)", f"@\n{each}") for each in (_FUNCTION, "extern int subject;")],
    "STDC FLOAT_CONST_DECIMAL64": [("#pragma STDC FLOAT_CONST_DECIMAL64 ON", "@\nint subject = sizeof 1.5; __typeof__(1.5) other;")],
    "long_calls": [("#pragma long_calls", "@\nvoid subject(void);")],
    "long_calls_off": [("#pragma long_calls_off", "#pragma long_calls\n@\nvoid subject(void);")],
    "no_long_calls": [("#pragma no_long_calls", "@\nvoid subject(void);")],
    "pack": [("#pragma pack(2)", "@\nstruct subject { char first; int second; };")],
    "redefine_extname": [
        ("#pragma redefine_extname subject other", source)
        for source in ("@\nEXTERN_C int subject(int);", "EXTERN_C int subject(int);\n@")
    ],
    "scalar_storage_order": [("#pragma scalar_storage_order big-endian", "@\nstruct subject { int field; };")],
    "weak": [
        ("#pragma weak subject", "@\nEXTERN_C int subject(int);"),
        ("#pragma weak subject", "EXTERN_C int subject(int);\n@"),
        ("#pragma weak subject = target_function", "@"),
        ("#pragma weak subject = target_variable", "@"),
    ],
}

PRAGMAS_NOT_TRIED = {
    "GCC diagnostic": "it changes only GCC's messages",
    "GCC pch_preprocess": "it stands for a precompiled header in preprocessed source",
    "GCC push_options": "it has an effect only through pop_options",
    "message": "it changes only GCC's messages",
}
