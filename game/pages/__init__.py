"""The site's pages, one folder a feature. Any feature may use the table's pieces."""
