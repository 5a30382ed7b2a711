"""Compiling a kernel only as far as its callers need.

numba optimises every function and emits machine code for it, then does both again inside each
caller. A kernel is never called from Python, so for it that work is skipped.
"""

from types import SimpleNamespace
from typing import Any

import numba.core.codegen
import numba.core.compiler

_numba: Any = numba


class _Library(_numba.core.codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        """numba sets up an optimiser even for a bare declaration, and llvmlite never frees one."""
        module.data_layout = self._codegen._data_layout
        defined = [function for function in module.functions if not function.is_declaration]
        super()._optimize_functions(SimpleNamespace(functions=defined))


class _LinkOnlyLibrary(_Library):
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True
        # It holds a copy of every kernel that it calls, and is many times smaller as bitcode.
        self._bitcode = super()._get_module_for_linking().as_bitcode()
        self._final_module = self._shared_module = None

    def _get_module_for_linking(self) -> Any:
        return _numba.core.codegen.ll.parse_bitcode(self._bitcode)


class _EntryLibrary(_Library):
    def _optimize_final_module(self) -> None:
        """As private functions, kernels can be merged and lose the arguments that they ignore."""
        for function in self._final_module.functions:
            if function.linkage.name == "linkonce_odr":
                function.linkage = "internal"
        super()._optimize_final_module()


class EntryCompiler(_numba.core.compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _EntryLibrary(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return _without_notes(super().compile_extra(function))


class LinkOnlyCompiler(_numba.core.compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        state = self.state
        state.library = _LinkOnlyLibrary(state.targetctx.codegen(), function.__qualname__)
        state.flags.no_compile = True
        result = _without_notes(super().compile_extra(function))
        # Callers find a function by its entry point, which here is never called. It only has to
        # be a built-in that equals no other.
        result = result._replace(entry_point=object().__format__)
        state.targetctx.insert_user_function(result.entry_point, result.fndesc, [result.library])
        return result


def _without_notes(result: Any) -> Any:
    """numba keeps each function's intermediate forms for inspection, which takes much memory."""
    return result._replace(type_annotation=None, metadata=None)
