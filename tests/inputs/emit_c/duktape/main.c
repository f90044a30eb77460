/* Runs a JavaScript program that touches most parts of the engine, and prints what it finds. */
#include <stdio.h>

#include "duktape.h"

static const char script[] =
    "function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }\n"
    "print(fib(20), 0.1 + 0.2, 1e21, (255.5).toString(16), 1 / -0, parseFloat('3.25e-7'), -7 % 3, 1 << 31);\n"
    "var list = []; for (var i = 0; i < 2000; i++) list.push(i * 7919 % 1009);\n"
    "print(list.sort(function (a, b) { return a - b; }).filter(function (x) { return x % 97 == 0; }));\n"
    "print(JSON.stringify(JSON.parse('{\"a\":[1,2,{\"b\":null}],\"c\":\"\\\\u20ac\"}'), null, 1));\n"
    "print('The Quick brown fox'.replace(/(\\w)(\\w*)/g, function (m, a, b) { return b + a.toUpperCase(); }));\n"
    "try { null.x; } catch (error) { print(error.name); } finally { print('finally'); }\n"
    "print(new Date(Date.UTC(2001, 1, 3, 4, 5, 6)).toISOString(), Math.pow(2, 0.5), Math.round(-2.5));\n"
    "var view = new DataView(new ArrayBuffer(8)); view.setFloat64(0, Math.PI); print(view.getUint32(0));\n"
    "var thread = new Duktape.Thread(function (x) { for (;;) x += Duktape.Thread.yield(x); });\n"
    "print(Duktape.Thread.resume(thread, 1), Duktape.Thread.resume(thread, 2));\n"
    "print(new Proxy({}, { get: function (target, key) { return key + '!'; } }).hello);\n"
    "print(Duktape.enc('base64', 'optree'), encodeURIComponent('a b\\u00e9'), eval('[1, 2].concat(3)'));\n"
    "for (i = 0; i < 5000; i++) { var ring = { text: 'n' + i }; ring.self = ring; } Duktape.gc();\n";

static duk_ret_t print(duk_context *context) {
  duk_push_string(context, " ");
  duk_insert(context, 0);
  duk_join(context, duk_get_top(context) - 1);
  puts(duk_to_string(context, -1));
  return 0;
}

int main(void) {
  duk_context *context = duk_create_heap_default();
  duk_push_c_function(context, print, DUK_VARARGS);
  duk_put_global_string(context, "print");
  int status = duk_peval_string(context, script);
  if (status != 0) fprintf(stderr, "%s\n", duk_safe_to_string(context, -1));
  duk_destroy_heap(context);
  return status;
}
