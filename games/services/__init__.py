"""The only code that changes a table. Each service works on a `Game` inside `store.editing`."""
