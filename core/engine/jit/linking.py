"""Compiling a kernel only as far as its callers need.

numba optimises every function and emits machine code for it, then does both again inside each
caller. A kernel is never called from Python, so for it that work is skipped.
"""

from typing import Any

import numba.core.codegen
import numba.core.compiler

_numba: Any = numba


class _LinkOnlyLibrary(_numba.core.codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True


class _EntryLibrary(_numba.core.codegen.JITCodeLibrary):  # type: ignore[misc]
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
        return super().compile_extra(function)


class LinkOnlyCompiler(_numba.core.compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        state = self.state
        state.library = _LinkOnlyLibrary(state.targetctx.codegen(), function.__qualname__)
        state.flags.no_compile = True
        result = super().compile_extra(function)
        # Callers find a function by its entry point, which here is never called. It only has to
        # be a built-in that equals no other.
        result = result._replace(entry_point=object().__format__)
        state.targetctx.insert_user_function(result.entry_point, result.fndesc, [result.library])
        return result
