"""Read plain text, Unicode and LaTeX into syntax trees. Nothing here runs text as code.

The stages, in order: `scanning` cuts the text into lexemes; `macros` expands them; `spacing` drops
what only affects the look; `brackets` nests them; `read` splits at relations; `tokens` finds
numbers, functions and (with `symbols`) names; `grammar.lark` parses; `building` and
`implicit_products` make the tree.
"""
