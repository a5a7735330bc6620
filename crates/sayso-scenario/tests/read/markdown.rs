use crate::{document, outline};
use sayso_scenario::Format;

#[test]
fn headings_name_scenarios_and_their_parts() {
    let source = "# Suite\nAbout it.\n## Preconditions\n- p\n## One\n### Steps\n1. a\n### Expected results\n- [ ] b\n### Notes\n- c\n## Two\nClick d. Click e.";
    assert_eq!(outline(source), ["One: ^p | a | =b", "Two: ^p | Click d. | Click e."]);
    let read = document(source);
    assert_eq!((read.format, read.name.as_str(), read.skipped_lines), (Format::Markdown, "Suite", vec![2, 11]));
}

#[test]
fn a_row_gives_an_action_and_an_outcome() {
    let source = "# T\n| Step | Action | Test data | Expected result |\n|-|-|-|-|\n| 1 | Type the name | `Ada` | a<br>b |\n| 2 | Click \"x|y\" | | - |";
    assert_eq!(outline(source), ["T: Type the name | =a | =b | Click \"x|y\""]);
    let steps = &document(source).scenarios[0].steps;
    assert_eq!((steps[0].line, steps[1].line, &steps[0].table), (4, 4, &vec![vec!["Ada".to_owned()]]));
}

#[test]
fn a_table_may_hold_several_cases() {
    let source = "| Test case | Steps | Expected |\n|-|-|-|\n| A | 1. a<br>2. b | c |\n| | d | |\n| B | e | f |";
    assert_eq!(outline(source), ["A: a | b | =c | d", "B: e | =f"]);
}

#[test]
fn markup_quotes_and_data_stays() {
    assert_eq!(
        outline("# T\n- Click **Save all** or *Undo*, in `a*b`\n- It is **not** shown as **\"x\"**"),
        ["T: Click `Save all` or `Undo`, in `a*b` | It is not shown as \"x\""]
    );
    let data = r#"Type "C:\data\logs *a* <b>  &amp; `x`" and a_b_c, 2*3*4, __init__ and \\host"#;
    assert_eq!(outline(&format!("# T\n- {data}")), [format!("T: {data}")]);
}

#[test]
fn what_is_under_an_item_is_its_data() {
    let read = document(
        "# T\n1. Fill in\n\n   | Name | Ada |\n   |-|-|\n2. Write\n   ```\n   # one\n   ```\n3. Fill in:\n   - **Title:** \"Hi\"\n   - Status: Open\n4. Check these are gone:\n   - Open issues",
    );
    let steps = &read.scenarios[0].steps;
    assert_eq!(steps.len(), 4);
    assert_eq!(steps[0].table, [["Name", "Ada"]]);
    assert_eq!(steps[1].doc_string.as_deref(), Some("# one"));
    assert_eq!(steps[2].table, [["Title", "Hi"], ["Status", "Open"]]);
    assert_eq!(steps[3].table, [["Open issues"]]);
}

#[test]
fn nested_steps_run_in_order() {
    let source = "# T\n1. Log in:\n   - Type a\n   - Click b\n2. Click c\n   - **Expected:** d\n   - e appears";
    assert_eq!(outline(source), ["T: Type a | Click b | Click c | =d | e appears"]);
    assert_eq!(document(source).skipped_lines, [2]);
}

#[test]
fn gherkin_is_read_in_fences_and_lists() {
    let source = "# T\nIntro.\n```gherkin\nScenario: S\n  When a\n  Then b\n```\n# U\n- **Given** c\n- Then d\n# V\n- Click e\n- Then click f";
    assert_eq!(outline(source), ["S: a | =b", "U: ^c | =d", "V: Click e | Then click f"]);
    assert_eq!(document(source).scenarios[0].steps[0].line, 5);
}

#[test]
fn front_matter_gives_a_title_and_tags() {
    let read = document("---\ntitle: Pay\ntags: [smoke, slow]\n---\n- Click `Pay`");
    assert_eq!(
        (read.scenarios[0].name.as_str(), &read.scenarios[0].tags),
        ("Pay", &vec!["smoke".into(), "slow".into()])
    );
}
