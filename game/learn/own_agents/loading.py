"""Runs an agent file, and finds its class. Only the agent's own process calls this."""

import ast
import inspect
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from game.learn.own_agents.errors import AgentError

METHODS = {
    "__init__": ("task",),
    "act": ("state",),
    "learn": ("state", "action", "reward", "next_state", "terminated"),
    "action_values": ("state",),
    "end_episode": (),
}
_NEEDED = ("act", "learn", "action_values")
_MODULE = "users_agent"


def load_class(file: str, class_name: str) -> tuple[Any, dict[str, int]]:
    """The class, and the line of each of its methods."""
    try:
        source = Path(file).read_bytes()
    except OSError as error:
        raise AgentError(file, None, f"it cannot be read: {error.strerror}.") from None
    sys.path.append(str(Path(file).resolve().parent))
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    module.__file__ = file
    # Not imported, as a cached copy can miss a save made within the same second.
    tree = ast.parse(source, file)
    exec(compile(tree, file, "exec"), vars(module))
    cls = _find(file, module, class_name)
    classes = (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef))
    line = next((node.lineno for node in classes if node.name == cls.__name__), 1)
    return cls, {name: _checked_method(file, cls, line, name) for name in METHODS}


def _find(file: str, module: ModuleType, name: str) -> type:
    classes = {key: value for key, value in vars(module).items() if isinstance(value, type)}
    if name in classes:
        return classes[name]
    own = list(dict.fromkeys(cls for cls in classes.values() if cls.__module__ == _MODULE))
    if name or not own:
        wanted = f"class {name}" if name else "class"
        raise AgentError(
            file, 1, f"it has no {wanted}; write one with act, learn and action_values."
        )

    def methods(cls: type) -> int:
        return sum(hasattr(cls, method) for method in _NEEDED)

    best = [cls for cls in own if methods(cls) == max(map(methods, own))]
    # A base class is only there for the class that extends it.
    best = [cls for cls in best if not any(cls in other.__mro__[1:] for other in best)]
    if len(best) > 1 and methods(best[0]) == len(_NEEDED):
        names, first = " and ".join(cls.__name__ for cls in best), best[0].__name__
        fix = f"keep one in each file, or choose as in {Path(file).name}:{first}"
        raise AgentError(file, None, f"it has several agents, {names}; {fix}.")
    return best[0]


def _checked_method(file: str, cls: type, class_line: int, name: str) -> int:
    method, wanted = getattr(cls, name, None), f"def {name}({', '.join(('self', *METHODS[name]))})"
    if name == "end_episode" and method is None:
        return class_line
    if not callable(method) or method is object.__init__:
        raise AgentError(file, class_line, f"{cls.__name__} has no {name} method; add {wanted}.")
    code = getattr(inspect.unwrap(method), "__code__", None)
    line = code.co_firstlineno if code and code.co_filename == file else class_line
    if inspect.isfunction(inspect.getattr_static(cls, name)):
        try:
            inspect.signature(method).bind("self", *METHODS[name])
        except TypeError:
            raise AgentError(
                file, line, f"{name}() takes the wrong things; write {wanted}."
            ) from None
    return line
