//! The question that shows a finding, as a request's fields and as a command.

use super::survey::Run;
use crate::analysis::dial;
use crate::analysis::subject::spelt;
use crate::answer::Example;
use crate::{Fields, Value};

impl Run {
    /// The inputs at some points, which must lie along one axis.
    pub fn inputs(&self, points: &[usize]) -> Fields<Value> {
        let mut inputs = Fields::new();
        for (is_second, name, fixed) in dial::settings(&self.course.inputs) {
            let swept = dial::swept_name(is_second, name);
            let along = |&point: &usize| {
                let mut places = self.grid.places(point);
                let place = places.find(|(axis, _)| axis.name == swept);
                place.map_or(fixed.clone(), |(axis, at)| axis.values[at].clone())
            };
            let mut values: Vec<Value> = points.iter().map(along).collect();
            values.dedup();
            dial::put(&mut inputs, is_second, name, dial::swept(&values));
        }
        inputs
    }

    /// A roll of these faces at a point, or with none the odds there.
    pub fn example(&self, point: usize, faces: Option<&[u32]>) -> Example {
        self.example_along(&[point], faces)
    }

    pub fn example_along(&self, points: &[usize], faces: Option<&[u32]>) -> Example {
        let (program, inputs) = (self.question.program(), self.inputs(points));
        let (name, path) = (&program.function(self.question.id).name, &program.files[0].path);
        let is_plain = path.chars().all(|c| c.is_alphanumeric() || "./-_".contains(c));
        let dice = faces.unwrap_or_default().to_vec();
        let shown: Vec<String> = dice.iter().map(u32::to_string).collect();
        let words = [
            Some(if faces.is_some() { "roll" } else { "odds" }.into()),
            Some(if is_plain {
                path.clone()
            } else {
                format!("'{}'", path.replace('\'', r"'\''"))
            }),
            (name != "check").then(|| format!("--move {name}")),
            (!inputs.is_empty()).then(|| spelt(&inputs)),
            (!dice.is_empty()).then(|| format!("--dice {}", shown.join(","))),
            self.question
                .options
                .only
                .first()
                .filter(|_| faces.is_none())
                .map(|it| format!("--only {it}")),
            self.course.call.then(|| "--call yes".into()),
        ];
        let command = words.into_iter().flatten().collect::<Vec<String>>().join(" ");
        Example { name: name.clone(), inputs, dice, call: self.course.call, command }
    }
}
