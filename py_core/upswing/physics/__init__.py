"""Pure, batched, branch-free steps.

`chain` is the links, under `rk4`, and `xpbd` is the same links as particles. `cart` carries them,
and `hand` pulls on them. `poles` is the cart-pole, with one pole or several. `figure`
is the swinger's body, in a `street`.
"""
