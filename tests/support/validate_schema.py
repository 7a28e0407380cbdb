"""validate_schema.py SCHEMA FILE...: prints what the schema finds wrong with each YAML file."""

import json
import sys
from pathlib import Path

import jsonschema
import yaml

path = Path(sys.argv[1])
schemas = {file.name: json.loads(file.read_text()) for file in path.parent.glob("*.json")}
for schema in schemas.values():
    jsonschema.Draft202012Validator.check_schema(schema)
resolver = jsonschema.RefResolver(path.name, schemas[path.name], store=schemas)
validator = jsonschema.Draft202012Validator(schemas[path.name], resolver=resolver)
for file in sys.argv[2:]:
    for error in validator.iter_errors(yaml.safe_load(Path(file).read_text())):
        print(f"{file}: {error.message}")
