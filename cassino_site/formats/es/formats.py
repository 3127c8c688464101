"""Django's Spanish writes 1 234,5 as Spain does. The Dominican Republic writes 1,234.5."""

DECIMAL_SEPARATOR = "."
THOUSAND_SEPARATOR = ","
