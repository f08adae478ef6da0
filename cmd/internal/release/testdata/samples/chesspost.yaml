address: chess@example.org
