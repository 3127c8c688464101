"""What a release promises by name, as data. docs/architecture.md says which names those are.

At a release, save it: `python -m tests.releases.interface > tests/releases/interface-X.json`.
"""

import ast
import inspect
import json
import os
import pkgutil
from importlib import import_module
from pathlib import Path

import django
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

PACKAGES = ("accounts", "cassino_site", "game")
PAGE_CODE = {"admin", "forms", "pages", "presenters", "templatetags", "urls", "views"}


def modules():
    found = (
        module.name
        for package in PACKAGES
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
    )
    return sorted([*PACKAGES, *found])


def is_promised(module):
    package, *inner = module.split(".")
    if package == "cassino_site" or {"management", "migrations"} & set(inner):
        return False
    return inner[:1] == ["engine"] or not (PAGE_CODE & set(inner) or "game.mina." in module)


def public_names(module):
    """Those that it defines or exports, and not those that it merely imports."""
    names = set(getattr(module, "__all__", ()))
    for node in ast.parse(Path(module.__file__).read_text()).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            stored = (part for part in ast.walk(node) if isinstance(part, ast.Name))
            names |= {part.id for part in stored if isinstance(part.ctx, ast.Store)}
    return sorted(name for name in names if not name.startswith("_") and hasattr(module, name))


def arguments_of(thing):
    """Each argument as `name`, `name=` if optional, and `*name` if it must be given by name."""
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        "*" * (one.kind is one.KEYWORD_ONLY) + one.name + "=" * (one.default is not one.empty)
        for one in parameters
        if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)
    ]


def names_in(module):
    """The arguments of each public name, and of each public member of a class."""
    for name in public_names(module):
        thing = getattr(module, name)
        yield name, arguments_of(thing)
        if inspect.isclass(thing) and thing.__module__ == module.__name__:
            for member in sorted(vars(thing)):
                if not member.startswith("_") and hasattr(thing, member):
                    yield f"{name}.{member}", arguments_of(getattr(thing, member))


def routes(patterns=None, prefix="/", namespace=""):
    """Every address pattern with its name, if it has one."""
    for pattern in patterns or get_resolver().url_patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            inner = f"{pattern.namespace}:" if pattern.namespace else ""
            yield from routes(pattern.url_patterns, route, namespace + inner)
        else:
            yield [route, pattern.name and namespace + pattern.name]


def flags():
    for name, app in sorted(get_commands().items()):
        if app in PACKAGES:
            actions = load_command_class(app, name).create_parser("cassino", name)._actions
            yield name, [flag for one in actions for flag in one.option_strings or [one.dest]]


def interface():
    promised = filter(is_promised, modules())
    return {
        "modules": modules(),
        "names": {
            f"{module}:{name}": arguments
            for module in promised
            for name, arguments in names_in(import_module(module))
        },
        "routes": list(routes()),
        "flags": dict(flags()),
    }


def one_entry_a_line(part):
    if isinstance(part, list):
        return "[\n" + ",\n".join(map(json.dumps, part)) + "\n]"
    return "{\n" + ",\n".join(json.dumps({key: part[key]})[1:-1] for key in part) + "\n}"


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    parts = (f'"{name}": {one_entry_a_line(part)}' for name, part in interface().items())
    print("{", ",\n".join(parts), "}", sep="")
