use sayso_scenario::TagExpression;

fn selects(expression: &str, tags: &str) -> bool {
    let tags: Vec<_> = tags.split_whitespace().map(str::to_owned).collect();
    expression.parse::<TagExpression>().unwrap().matches(&tags)
}

#[test]
fn not_binds_before_and_before_or() {
    assert!(selects("@a and not (@b or c)", "a"));
    assert!(!selects("@a and not (@b or c)", "a c"));
    assert!(selects("a or b and c", "a"));
    assert!(!selects("not a and b", ""));
}

#[test]
fn malformed_expressions_are_refused() {
    for expression in ["", "a b", "a and", "(a", "a)", "or a", "@a,@b", "~@a", &"(".repeat(100_000)] {
        assert!(expression.parse::<TagExpression>().is_err(), "{expression}");
    }
}
