//! Reads the steps that change the model: `change` and `create_adso`.

use std::rc::Rc;

use super::model_history::{Assignment, DefinitionPath};
use super::{Action, StepReader};
use crate::model::{Diagnostic, Model, Node, Object, Problems, Section};

impl<'a> StepReader<'a> {
    pub(super) fn change(&self, section: &Section<'a>, path: &str, node: &Node) -> Option<Action> {
        let to = section.required("to", "VALUE")?;
        let report = |problem: Diagnostic| self.problems.push(problem.with_span(node.span.clone()));
        let assignment = Assignment::parse(path, to.clone()).map_err(report).ok()?;
        let mut document = self.model().document.clone();
        assignment.apply(&mut document);
        let definition = &assignment.definition;
        let name = definition.subject();
        let sentence = if !definition.exists_in(&self.model().document) {
            format!("{name} is added to the model. Earlier steps stay as they ran.")
        } else if definition.differs(&self.model().document, &document) {
            let change = definition.change_in_words(&self.model().document, &document);
            format!("{change} Earlier steps stay as they ran.")
        } else {
            format!("This step changes nothing, because {name} is already as it says.")
        };
        self.remodel(&document, node, path.split('.').nth(1).unwrap_or_default(), sentence)
    }

    pub(super) fn create_adso(
        &self,
        section: &Section<'a>,
        name: &str,
        node: &Node,
    ) -> Option<Action> {
        let model = self.model();
        // `adso_definitions` reads these.
        section.get("type");
        section.get("key");
        let template = section.required("template", "\"DATASOURCE\"")?;
        let source = model.find(
            &model.objects,
            "DataSource",
            section.text_of(template)?,
            template,
            self.problems,
        )?;
        let (transformation, dtp) = (format!("T_{name}"), format!("TO_{name}"));
        if let Some(taken) =
            [name, &transformation, &dtp].into_iter().find(|name| model.section_of(name).is_some())
        {
            self.problems.add(
                node,
                format!("the name {taken} is taken"),
                "Choose another name for the ADSO.",
            );
            return None;
        }
        let mut document = model.document.clone();
        for definition in adso_definitions(name, source, section.node) {
            definition.apply(&mut document);
        }
        let sentence = format!(
            "{name} is made from the fields of {}, with the 1:1 transformation {transformation} and the DTP {dtp}.",
            source.name
        );
        self.remodel(&document, node, name, sentence)
    }

    /// Reports at this step what the change breaks elsewhere in the model.
    fn remodel(
        &self,
        document: &Node,
        node: &Node,
        subject: &str,
        sentence: String,
    ) -> Option<Action> {
        let (before, after) = (Problems::default(), Problems::default());
        let model = Model::read(document, Some(self.model()), &after);
        if after.count() > 0 {
            Model::read(&self.model().document, None, &before);
        }
        let is_in_step = |remark: &Diagnostic| {
            remark.detail.span.as_ref().map(|span| span.start)
                >= node.span.as_ref().map(|span| span.start)
        };
        self.problems.add_remarks(after.take_remarks().into_iter().filter(is_in_step));
        let known = before.into_vec();
        for mut problem in after.into_vec().into_iter().filter(|problem| !known.contains(problem)) {
            if problem.detail.span.as_ref().map(|span| span.start)
                < node.span.as_ref().map(|span| span.start)
            {
                (problem.detail.span, problem.message) =
                    (node.span.clone(), format!("after this change, {}", problem.message).into());
            }
            self.problems.push(problem);
        }
        Some(Action::Remodel(Rc::new(model), subject.into(), sentence))
    }
}

/// The ADSO, the transformation and the DTP that a `create_adso` step makes.
pub(super) fn adso_definitions(name: &str, template: &Object, step: &Node) -> [Assignment; 3] {
    let key = step.get("key").cloned().unwrap_or(Node::list::<Node>([]));
    let fields = template.own_fields().iter().map(|field| field.name.as_str());
    let data = fields
        .filter(|&field| key.items().iter().all(|key_field| key_field.scalar() != Some(field)));
    let default_type = if key.items().is_empty() { "staging" } else { "standard" };
    let adso = Node::table([
        ("type", step.get("type").cloned().unwrap_or(default_type.into())),
        ("data", Node::list(data)),
        ("key", key.clone()),
        ("field_based", true.into()),
    ]);
    let ends = Node::table([("source", template.name.as_str().into()), ("target", name.into())]);
    [
        DefinitionPath::new("adso", name).assign(&[], Some(adso)),
        DefinitionPath::new("transformation", &format!("T_{name}")).assign(&[], Some(ends.clone())),
        DefinitionPath::new("dtp", &format!("TO_{name}")).assign(&[], Some(ends)),
    ]
}
