use super::assign::assign;
use crate::find::{Found, Miss, Query, Want};
use crate::task::{Context, Plan};
use sayso_page::{Action, Role, Stop};
use sayso_step::{Description, Invented, Manner, Phrase, Ref, Value};

pub fn upload(cx: Context, files: &[Phrase], target: Option<&Ref>) -> Plan {
    let page = cx.page;
    let inputs: Vec<usize> = page
        .nodes()
        .filter(|node| page[*node].role == Role::File && page.is_open_to_use(*node) && !page[*node].disabled)
        .collect();
    // "The drop area" is wherever files go.
    let names_none = |own: &Description| {
        own.is_bare()
            && own.name.as_ref().or(own.noun.as_ref()).is_none_or(|name| {
                page.vocabulary.wording(&name.text).concepts().iter().all(|own| own == "upload" || own == "drop")
            })
    };
    let only = || match inputs[..] {
        [only] => Ok(Found::at(only)),
        [] => Err(Miss::Absent),
        _ => Err(Miss::Tie(inputs.iter().copied().map(Found::at).collect())),
    };
    let any = Ref::from(Description::of_kind(sayso_step::Kind::Field));
    let query = Query::new(target.unwrap_or(&any), Want::Upload);
    let found = match target {
        None => only(),
        Some(own) => cx.find_where(query, |found| page[found.node].role == Role::File).or_else(|miss| match miss {
            Miss::Absent if own.0.iter().any(names_none) => only(),
            Miss::Absent => cx.find_where(query, |found| found.is_whole() && !files.is_empty()).or_else(|_| {
                // A heading may be all that names it.
                cx.find_where(Query::new(&any.related(&sayso_step::Relation::In, own), Want::Upload), |found| {
                    page[found.node].role == Role::File
                })
            }),
            other => Err(other),
        }),
    };
    let found = found.map_err(|miss| cx.stop(query, miss, &|words| format!("upload the file to {words}")))?;
    match files {
        [] if page[found.node].value.is_empty() => assign(cx, &found, &Value::Invented(Invented::Valid), Manner::Set),
        [] => Err(Stop::absent("the step names no file, and one has been chosen")),
        _ => Ok(vec![
            Action::Upload { target: found.target(page), files: files.iter().map(|own| own.text.clone()).collect() }
                .into(),
        ]),
    }
}
