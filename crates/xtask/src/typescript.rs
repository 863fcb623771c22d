//! TypeScript declarations from JSON Schemas.

use anyhow::{Context, Result, bail};
use serde_json::Value;

/// An exported type for each of these schemas, by name.
pub fn declarations(schemas: &Value) -> Result<String> {
    let mut text = String::from("// Generated from the Rust types by `cargo xtask js`.\n");
    for (name, schema) in schemas.as_object().into_iter().flatten() {
        let meaning = type_of(schema).with_context(|| format!("in the schema of {name}"))?;
        text += &format!("\n{}export type {name} = {meaning};\n", comment(schema));
    }
    Ok(text)
}

fn type_of(schema: &Value) -> Result<String> {
    if let Some(path) = schema["$ref"].as_str() {
        return Ok(path.rsplit('/').next().unwrap_or(path).into());
    }
    if let Some(values) = schema["enum"].as_array() {
        return joined(values, " | ", |value| Ok(value.to_string()));
    }
    if let Some(choices) = schema["oneOf"].as_array() {
        return joined(choices, " | ", type_of);
    }
    if let Some(parts) = schema["allOf"].as_array() {
        return joined(parts, " & ", |part| Ok(format!("({})", type_of(part)?)));
    }
    match &schema["type"] {
        Value::Array(kinds) => joined(kinds, " | ", |kind| of_kind(kind, schema)),
        kind => of_kind(kind, schema),
    }
}

fn of_kind(kind: &Value, schema: &Value) -> Result<String> {
    Ok(match kind.as_str() {
        Some("integer") => "number".into(),
        Some(plain @ ("null" | "boolean" | "number" | "string")) => plain.into(),
        Some("array") => match schema["prefixItems"].as_array() {
            Some(members) => format!("readonly [{}]", joined(members, ", ", type_of)?),
            None => format!("ReadonlyArray<{}>", type_of(&schema["items"])?),
        },
        Some("object") if schema["additionalProperties"].is_object() => {
            format!("{{ readonly [name: string]: {} }}", type_of(&schema["additionalProperties"])?)
        }
        Some("object") => object(schema)?,
        _ => bail!("no TypeScript is known for {schema}"),
    })
}

fn object(schema: &Value) -> Result<String> {
    let required = schema["required"].as_array().map_or(&[][..], Vec::as_slice);
    let mut fields = String::new();
    for (name, field) in schema["properties"].as_object().into_iter().flatten() {
        let mark = if required.iter().any(|needed| needed == name) { "" } else { "?" };
        fields += &format!("{}readonly {name}{mark}: {};\n", comment(field), type_of(field)?);
    }
    let indented: String = fields.lines().map(|line| format!("  {line}\n")).collect();
    Ok(format!("{{\n{indented}}}"))
}

fn comment(schema: &Value) -> String {
    // An optional reference is a choice of null and the reference, which has the description.
    let is_optional = |choices: &&Vec<Value>| choices.len() == 2;
    let choices = schema["oneOf"].as_array().filter(is_optional).into_iter().flatten();
    let said = [schema].into_iter().chain(choices).find_map(|one| one["description"].as_str());
    said.map_or_else(String::new, |said| format!("/** {} */\n", said.replace('\n', " ")))
}

fn joined(all: &[Value], between: &str, show: impl Fn(&Value) -> Result<String>) -> Result<String> {
    Ok(all.iter().map(show).collect::<Result<Vec<_>>>()?.join(between))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_field_that_is_not_required_is_optional() {
        let die = json!({"type": "object", "required": ["sides"], "properties": {
            "label": {"type": ["string", "null"], "description": "Its name."},
            "sides": {"type": "array", "items": {"$ref": "#/components/schemas/Side"}},
        }});
        assert_eq!(
            type_of(&die).unwrap(),
            "{\n  /** Its name. */\n  readonly label?: string | null;\n  readonly sides: ReadonlyArray<Side>;\n}"
        );
    }

    #[test]
    fn every_type_of_the_engine_can_be_declared() {
        let components = json!(howwell::schema::components());
        let text = declarations(&components["schemas"]).unwrap();
        assert!(text.contains(r#"export type Audience = "gm" | "players";"#), "{text}");
    }
}
