// Makes Python raise RecursionError where it would otherwise crash.
//
// Python has two stacks here. It watches its own, but the browser's is far smaller, and to overflow
// that one ends the interpreter. So Python is told to use only the top of its own.

const STACK_BYTES = 190_000; // Chromium's stack is full at 260,000 or more
const LEVEL_BYTES = 512; // of that stack, for each level of a value that is being freed
const FREE_SLOT = 52; // Py_tp_dealloc
// All classes that are written in Python share one function that frees their objects.
const NESTING_TYPES = "[id(kind) for kind in (tuple, list, dict, type('AnyClass', (), {}))]";

// It must be called again for each cell, since Pyodide may run that in a new thread state.
function limitStack(c) {
  const lowest = c._emscripten_stack_get_base() - STACK_BYTES;
  c._PyUnstable_ThreadState_SetStackProtection(c._PyThreadState_Get(), lowest, STACK_BYTES);
}

// To free a long chain of nodes takes none of Python's stack, so Python would never see that it
// must leave the rest for later. Each function that frees is therefore put inside one that takes some.
function protectFreeing(pyodide) {
  const c = pyodide._module;
  for (const type of pyodide.runPython(NESTING_TYPES)) {
    const place = c._PyType_GetSlot(type, FREE_SLOT);
    const free = c.wasmTable.get(place);
    const freeWithStack = (object) => {
      const top = c.stackSave();
      c.stackRestore(top - LEVEL_BYTES);
      free(object);
      c.stackRestore(top);
    };
    // A C function's address is its place in this table, so the change reaches every caller.
    c.wasmTable.set(place, c.wasmTable.get(c.addFunction(freeWithStack, "vi")));
  }
}
