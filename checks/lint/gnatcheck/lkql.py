"""Reads the data subset of LKQL in which rules files are written. Nothing in a file is executed."""

import re
from pathlib import Path
from typing import Final, NamedTuple

from adalyze.checks.lint.gnatcheck.configuration import RuleConfiguration
from adalyze.checks.rules import Rule, RuleError

_TOKEN: Final = re.compile(r'#.*|"(?:[^"\\\n]|\\.)*+"|-?\d{1,18}\b|\w+|\S')
_ESCAPES: Final = {"n": "\n", "r": "\r", "t": "\t", '"': '"', "'": "'", "\\": "\\"}
_CONSTANTS: Final[dict[str, object]] = {"true": True, "false": False, "null": None}
_RULE_SETS: Final = {"rules": "", "ada_rules": "Ada", "spark_rules": "SPARK"}
_MAX_NESTING_DEPTH: Final = 50
# A chain of declarations such as `val b = a & a` doubles a value with each line.
_MAX_VALUE_LENGTH: Final = 100_000


class _Member(NamedTuple):
    """The value of one key of an object, and where it is written."""

    value: object
    origin: str
    directory: Path


class _Object(NamedTuple):
    """Each key in lower case, with several members if objects were combined."""

    members: dict[str, list[_Member]]


class _Parser:
    """Evaluates the `import` and `val` declarations of one file. `modules` has the files that were already read."""

    def __init__(
        self, configuration: RuleConfiguration, path: Path, search_path: list[Path], modules: dict[Path, _Object | None]
    ) -> None:
        self._configuration, self._path, self._search_path, self._modules = configuration, path, search_path, modules
        self._tokens: list[tuple[str, int]] = []
        self._index = 0
        self._names: dict[str, list[_Member]] = {}

    def parse_module(self, origin: str) -> _Object:
        key = self._path.resolve()
        if key not in self._modules:
            self._modules[key] = None
            lines = self._configuration.read_file(self._path, origin).split("\n")
            for line_number, line in enumerate(lines, 1):
                self._tokens += [(token, line_number) for token in _TOKEN.findall(line) if not token.startswith("#")]
            self._tokens.append(("", len(lines)))
            while self._peek():
                self._parse_declaration()
            self._modules[key] = _Object(self._names)
        module = self._modules[key]
        if module is None:
            raise RuleError(f"{origin}: {self._path} imports itself")
        return module

    def _parse_declaration(self) -> None:
        origin = self._get_origin()
        value: object
        if self._accept("import"):
            name = self._parse_identifier()
            paths = [directory / f"{name}.lkql" for directory in (self._path.parent, *self._search_path)]
            path = next((path for path in paths if path.is_file()), paths[0])
            value = _Parser(self._configuration, path, self._search_path, self._modules).parse_module(origin)
        elif self._accept("val"):
            name = self._parse_identifier()
            self._expect("=")
            value = self._parse_expression(0)
        else:
            raise self._create_error('"val" or "import" (a rules file is read as data)')
        self._names[name.lower()] = [_Member(value, origin, self._path.parent)]

    def _parse_expression(self, depth: int) -> object:
        if depth > _MAX_NESTING_DEPTH:
            raise RuleError(f"{self._get_origin()}: values are nested more than {_MAX_NESTING_DEPTH} levels deep")
        value = self._parse_operand(depth)
        while self._accept("&"):
            value = self._combine(value, self._parse_operand(depth))
        return value

    def _parse_operand(self, depth: int) -> object:
        value = self._parse_primary(depth)
        while self._accept("."):
            if self._accept("combine"):
                self._expect("(")
                value = self._combine(value, self._parse_expression(depth + 1))
                self._expect(")")
            else:
                value = self._parse_member(value.members if isinstance(value, _Object) else {})
        return value

    def _parse_primary(self, depth: int) -> object:
        token = self._peek()
        if self._accept("@") or token == "{":
            return self._parse_object(depth)
        if self._accept("[") or self._accept("("):
            closing_token = "]" if token == "[" else ")"
            items = []
            while not self._accept(closing_token):
                items.append(self._parse_expression(depth + 1))
                if self._peek() != closing_token:
                    self._expect(",")
            return items[0] if token == "(" and len(items) == 1 else items
        if token.isidentifier() and token not in _CONSTANTS:
            return self._parse_member(self._names)
        if len(token) > 1 and token.startswith('"'):
            return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[0]), self._advance()[1:-1])
        if token in _CONSTANTS:
            return _CONSTANTS[self._advance()]
        if re.fullmatch(r"-?[0-9]{1,18}", token):
            return int(self._advance())
        raise self._create_error("a literal, a list or an object")

    def _parse_member(self, members: dict[str, list[_Member]]) -> object:
        if self._peek().lower() not in members:
            raise self._create_error("the name of a declared value (a rules file is read as data)")
        return members[self._advance().lower()][-1].value

    def _parse_object(self, depth: int) -> _Object:
        self._expect("{")
        members: dict[str, list[_Member]] = {}
        while not self._accept("}"):
            origin, key = self._get_origin(), self._parse_identifier()
            if key.lower() in members:
                raise RuleError(f'{origin}: the key "{key}" occurs twice in one object')
            value = self._parse_expression(depth + 1) if self._accept(":") else []
            members[key.lower()] = [_Member(value, origin, self._path.parent)]
            if self._peek() != "}":
                self._expect(",")
        return _Object(members)

    def _combine(self, left: object, right: object) -> object:
        match left, right:
            case _Object(left_members), _Object(right_members):
                members = {
                    key: left_members.get(key, []) + right_members.get(key, []) for key in left_members | right_members
                }
                if sum(map(len, members.values())) <= _MAX_VALUE_LENGTH:
                    return _Object(members)
            case str(), str() if len(left) + len(right) <= _MAX_VALUE_LENGTH:
                return left + right
            case list(), list() if len(left) + len(right) <= _MAX_VALUE_LENGTH:
                return left + right
        raise RuleError(
            f"{self._get_origin()}: cannot combine values of different types, or of over {_MAX_VALUE_LENGTH} items"
        )

    def _parse_identifier(self) -> str:
        if not self._peek().isidentifier():
            raise self._create_error("a name")
        return self._advance()

    def _peek(self) -> str:
        return self._tokens[self._index][0]

    def _advance(self) -> str:
        self._index += 1
        return self._tokens[self._index - 1][0]

    def _accept(self, token: str) -> bool:
        return self._peek() == token and bool(self._advance())

    def _expect(self, token: str) -> None:
        if not self._accept(token):
            raise self._create_error(f'"{token}"')

    def _get_origin(self) -> str:
        return f"{self._path}:{self._tokens[self._index][1]}"

    def _create_error(self, expected: str) -> RuleError:
        actual = f'"{self._peek()}"' if self._peek() else "the end of the file"
        return RuleError(f"{self._get_origin()}: expected {expected}, found {actual}")


def read_lkql_file(configuration: RuleConfiguration, path: Path, origin: str, search_path: list[Path]) -> None:
    """Add the rules of the file `path`, which `origin` names, to `configuration`. Raises RuleError."""
    declarations = _Parser(configuration, path, search_path, {}).parse_module(origin).members
    if not declarations.keys() & _RULE_SETS.keys():
        raise RuleError(f'{path}: the file does not declare "val rules"')
    for set_name, language in _RULE_SETS.items():
        for rule_set, set_origin, _ in declarations.get(set_name, ()):
            if not isinstance(rule_set, _Object):
                raise RuleError(f'{set_origin}: "{set_name}" must be an object, as in @{{Goto_Statements}}')
            for rule_name, members in rule_set.members.items():
                for member in members:
                    if rule := configuration.find_rule(rule_name, member.origin):
                        _add_instances(configuration, rule, member, language)


def _add_instances(configuration: RuleConfiguration, rule: Rule, member: _Member, language: str) -> None:
    value = member.value
    is_instance_list = isinstance(value, list) and all(isinstance(item, _Object) for item in value)
    for instance in (value or [_Object({})]) if is_instance_list and isinstance(value, list) else [value]:
        if isinstance(instance, _Object):
            parameters = {name: members[-1].value for name, members in instance.members.items()}
        elif rule.parameters:  # The shorthand for the first parameter that is not a flag.
            names = sorted(
                rule.parameters, key=lambda name: (rule.parameters[name].type is bool) != isinstance(instance, bool)
            )
            parameters = {names[0]: instance}
        else:
            raise RuleError(f'{member.origin}: the rule "{rule.name}" has no parameters')
        for name, argument in parameters.items():
            if not _is_plain_value(argument, 2):
                raise RuleError(
                    f'{member.origin}: the parameter "{name}" must be a literal, or a list of literals or tuples'
                )
        instance_name = str(parameters.pop("instance_name", None) or "")
        configuration.add_instance(rule, instance_name, parameters, member.directory, member.origin, language)


def _is_plain_value(value: object, depth: int) -> bool:
    if isinstance(value, list):
        return depth > 0 and all(_is_plain_value(item, depth - 1) for item in value)
    return not isinstance(value, _Object)
