"""Pure, batched, branch-free steps: `chain` for the links, `cart` for what carries them."""
