"""Measurements of the product. They read their yardsticks from ../shared."""
