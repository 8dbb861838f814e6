"""Parsing style sheets, and matching their rules to a widget, once for all apps in a process."""

from typing import Any

from textual.cache import LRUCache
from textual.css.model import RuleSet
from textual.css.styles import RulesMap
from textual.css.stylesheet import Stylesheet
from textual.dom import DOMNode

# What Textual notes on a node as it matches rules to it.
_FLAGS = ("_has_hover_style", "_has_focus_within", "_has_order_style", "_has_odd_or_even")

_parse_rules = Stylesheet._parse_rules
_apply = Stylesheet.apply
_parsed: dict[object, list[tuple[dict[str, str], list[RuleSet]]]] = {}  # for each theme
_matched: LRUCache[object, tuple[RulesMap, dict[str, bool]]] = LRUCache(4096)


def _shared_rules(sheet: Stylesheet, css: str, **source: Any) -> list[RuleSet]:
    parsed = _parsed.setdefault((css, *source.items()), [])
    for variables, rules in parsed:  # comparing them is far quicker than hashing them
        if variables == sheet._variables:
            return rules
    rules = _parse_rules(sheet, css, **source)
    parsed.append((dict(sheet._variables), rules))
    return rules


def _apply_cached(
    sheet: Stylesheet, node: DOMNode, *, animate: bool = False, cache: object = None
) -> None:
    key = _cache_key(sheet, node)
    if (match := _matched.get(key)) is None:
        found: dict[Any, RulesMap] = {}  # it stays empty if siblings or children have a say
        _apply(sheet, node, animate=animate, cache=found)
        vars(node).pop("_applied_rules", None)
        for rules in found.values():
            _matched[key] = rules, {flag: getattr(node, flag) for flag in _FLAGS}
        return
    rules, flags = match
    applied = vars(node).get("_applied_rules")
    vars(node).update(flags, _applied_rules=rules)
    if rules == applied:
        node.notify_style_update()  # what it inherits may have changed
    else:
        sheet.replace_rules(node, rules, animate=animate)
    sheet._process_component_classes(node)


def _cache_key(sheet: Stylesheet, node: DOMNode) -> object:
    """The rules that might match the node, and all that their selectors can ask of it."""
    by_name, path = sheet.rules_map, node.css_path_nodes
    rules = frozenset(rule for name in node._selector_names for rule in by_name.get(name, ()))
    asked = sorted({name for rule in rules for name in rule.pseudo_classes})
    return (
        rules,
        *[(type(each), each._id, frozenset(each._classes)) for each in path],
        *[each.has_pseudo_class(name) for name in asked for each in path],
    )


PATCHES = (
    (Stylesheet, "_parse_rules", _shared_rules),
    (Stylesheet, "apply", _apply_cached),
    (RuleSet, "__hash__", object.__hash__),  # the same, without a call in Python
)
