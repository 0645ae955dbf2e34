"""The entry shapes of *Terhia: Heroes*. `schemas/rules-pack.schema.json` documents every field read here."""
