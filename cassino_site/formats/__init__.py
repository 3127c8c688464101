"""Where a language writes dates or numbers otherwise than Django has it."""
