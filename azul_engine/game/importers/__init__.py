"""Other programs' game records, recognised by their content and rewritten as ours."""
