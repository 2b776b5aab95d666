"""Moon Beans' positions, tokens, cards, rules and scoring."""
