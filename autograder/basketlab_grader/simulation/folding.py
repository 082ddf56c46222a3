"""Decides the tests whose outcome is fixed, such as `"twice" == "no links"`.

One variant often stands for a family of mistakes, and a student would write only one of them.
"""

import ast
import operator
from collections.abc import Callable
from typing import Any

_TESTS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.In: lambda one, many: one in many,
    ast.NotIn: lambda one, many: one not in many,
}


class ConstantFolder(ast.NodeTransformer):
    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        try:
            (test,), (right,) = node.ops, node.comparators
            return ast.Constant(_TESTS[type(test)](*map(ast.literal_eval, (node.left, right))))
        except (ValueError, KeyError):
            return self.generic_visit(node)

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        self.generic_visit(node)
        deciding = isinstance(node.op, ast.Or)
        if deciding in map(_truth, node.values):
            return ast.Constant(deciding)
        node.values = [value for value in node.values if _truth(value) is None] or node.values[:1]
        return node if len(node.values) > 1 else node.values[0]

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        self.generic_visit(node)
        return {True: node.body, False: node.orelse, None: node}[_truth(node.test)]

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        if (truth := _truth(node.test)) is None:
            return node
        return node.body if truth else node.orelse

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, ast.If | ast.For | ast.While) and not node.body:
            node.body = [ast.Pass()]
        return node


def _truth(node: ast.expr) -> bool | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, bool) else None
