"""The mutants of the reference adapters' readers and request builders, as mutmut's operators make them."""

import ast
from pathlib import Path
from typing import NamedTuple

import libcst
from mutmut.mutation.file_mutation import Mutation, create_mutations

ADAPTERS = Path(__file__).parents[2] / "ocx" / "adapters"
MODULES = {
    "openai-chat": "reader frames reasoning_details request messages",
    "openai-responses": "reader frames request edits adjacency",
    "anthropic": "reader frames errors request messages thinking",
    "google": "reader frames arguments errors request contents schema thinking",
    "ollama-native": "reader request messages",
    "kiro": "reader tags completion errors plan conversation tools",
    "devin": "reader errors request prompts tools phrases",
    "cursor": "dialogue calls values errors replies request history_blobs roots catalog images",
}


class Mutant(NamedTuple):
    wire: str
    path: Path
    module: libcst.Module
    mutation: Mutation

    def source(self):
        return self.module.deep_replace(self.mutation.original_node, self.mutation.mutated_node).code

    def lines(self):
        """A case that runs none of these lines cannot notice the change."""
        span = self.mutation.source_span
        statements = (each for each in ast.walk(ast.parse(self.path.read_text())) if isinstance(each, ast.stmt))
        around = max((each for each in statements if each.lineno <= span.start_line <= each.end_lineno), key=_start)
        if isinstance(around, ast.FunctionDef | ast.AsyncFunctionDef):  # A default value has changed.
            return range(around.body[0].lineno, around.end_lineno + 1)
        return range(around.lineno, span.end_line + 1)


def _start(statement):
    return statement.lineno


def paths_of(wire):
    return [ADAPTERS / wire.replace("-", "_") / f"{name}.py" for name in MODULES[wire].split()]


def mutants_of(wire):
    """As in mutmut's own runs, only code inside functions is changed."""
    for path in paths_of(wire):
        module, mutations, *_ = create_mutations(str(path), path.read_text())
        for mutation in mutations:
            if isinstance(mutation.contained_by_top_level_function, libcst.FunctionDef):
                yield Mutant(wire, path, module, mutation)
