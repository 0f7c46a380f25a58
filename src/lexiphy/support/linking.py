"""Compiling a kernel and all that it calls as one unit.

Numba optimises each function and makes machine code of it, and does both again in every caller,
at every depth. Here a function stays LLVM code, and that work is done once, for the kernel.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir
from numba.core.codegen import JITCodeLibrary
from numba.core.runtime import rtsys


class _NoMachineCode:
    """Stands for numba's code generator where there is no address to write to."""

    def __init__(self, codegen: Any) -> None:
        self._codegen = codegen

    def __getattr__(self, name: str) -> Any:
        return getattr(self._codegen, name)

    def set_env(self, name: str, environment: Any) -> None:
        """The environment gets its place in the kernel that links the function."""


def _tidy(module: Any, codegen: Any) -> None:
    """The few cheap passes that remove most of what numba writes."""
    passes = llvm.create_new_module_pass_manager()
    passes.add_sroa_pass()
    passes.add_instruction_combine_pass()
    passes.add_simplify_cfg_pass()
    passes.add_refprune_pass()
    passes.run(module, codegen._pass_builder())


class _Part(JITCodeLibrary):
    """A function that only compiled code calls. One with a wrapper is treated as numba would."""

    _has_wrapper = False

    @property
    def codegen(self) -> Any:
        return self._codegen if self._has_wrapper else _NoMachineCode(self._codegen)

    def add_ir_module(self, module: ir.Module) -> None:
        self._has_wrapper |= module.name == "wrapper"
        if self._has_wrapper or module.name != "cfunc_wrapper":
            super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        _tidy(module, self._codegen)

    def _optimize_final_module(self) -> None:
        if self._has_wrapper:
            super()._optimize_final_module()

    def _finalize_final_module(self) -> None:
        if self._has_wrapper:
            super()._finalize_final_module()
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return super().get_pointer_to_function(name) if self._has_wrapper else 0


@contextmanager
def as_parts(context: Any) -> Iterator[None]:
    """What numba compiles meanwhile gets no machine code. The caller holds the compiler's lock."""
    rtsys.initialize(context)  # numba's runtime does need machine code
    codegen = context.codegen()
    before, codegen._library_class = codegen._library_class, _Part
    try:
        yield
    finally:
        codegen._library_class = before


class _Whole(JITCodeLibrary):
    """A wrapper for Python, and private copies of the functions that it needs."""

    environment: str  # the name of the wrapper's own

    def add_ir_module(self, module: ir.Module) -> None:
        for function in module.functions:
            if not function.is_declaration:  # unpacking the arguments is not worth optimising
                function.attributes.add("noinline")
                function.attributes.add("optnone")
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        module = self._final_module
        for function in self.get_defined_functions():
            if function.name != self.name and not function.name.startswith("NRT_"):
                function.linkage = "private"  # LLVM's loader lets others bind to "internal"
        for variable in module.global_variables:
            # An unused one is then dropped, or loading the kernel would import its module.
            if variable.name.startswith("_ZN08NumbaEnv") and variable.name != self.environment:
                variable.linkage = "linkonce_odr"
        passes = llvm.create_new_module_pass_manager()
        passes.add_always_inliner_pass()
        passes.add_global_dead_code_eliminate_pass()
        passes.run(module, self._codegen._pass_builder())
        _tidy(module, self._codegen)
        passes, builder = self._codegen._module_pass_manager()
        passes.run(module, builder)


def link(part: Any) -> Any:
    """The result of compiling a function as a part, made into one that Python can call."""
    context, description = part.target_context, part.fndesc
    library = _Whole(context.codegen(), description.llvm_cpython_wrapper_name)
    library.environment = context.get_env_name(description)
    library.enable_object_caching()
    library.add_linking_library(part.library)
    with context.push_code_library(library):
        context.create_cpython_wrapper(
            library, description, part.environment, part.call_helper, release_gil=True
        )
    entry_point = context.get_executable(library, description, part.environment)
    whole = part._replace(library=library, entry_point=entry_point, metadata={})
    for environment in whole._find_referenced_environments():
        library.codegen.set_env(environment.env_name, environment)
    return whole
