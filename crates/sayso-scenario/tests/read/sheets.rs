use sayso_scenario::{Cause, Document, Intent, from_bytes, parse};

const CASES: &str = include_str!("cases.csv");

/// Each case's name, then each step with its row, kind, table and doubt.
fn outline(document: &Document) -> Vec<String> {
    let step = |step: &sayso_scenario::Step| {
        let kind = match step.intent {
            Intent::Context => "given",
            Intent::Outcome => "then",
            _ => "do",
        };
        let table: String = step.table.iter().map(|row| format!(" [{}]", row.join("="))).collect();
        format!(
            "{} {kind} {}{table}{}",
            step.line,
            step.template,
            step.doubt.iter().map(|own| format!(" ?{own}")).collect::<String>()
        )
    };
    document.scenarios.iter().flat_map(|own| [own.name.clone()].into_iter().chain(own.steps.iter().map(step))).collect()
}

fn read(csv: &str) -> Vec<String> {
    outline(&parse("a.csv", csv).unwrap())
}

#[test]
fn steps_stand_one_to_a_row_or_several_to_a_cell() {
    let document = parse("a.csv", CASES).unwrap();
    let expected = [
        "TC-1 Add a café table",
        "5 given I am signed in",
        "5 do Click \"Add a tool\"",
        "5 then The URL contains \"/tools/new\"",
        "6 do Fill in the form [Name=Café table] [Category=Garden] [Deposit=5]",
        "7 do Click \"Save\"",
        "7 then \"Café table was added\" is shown",
        "TC-2 Sign in",
        "8 do Open \"/sign-in\"",
        "8 then \"Sign in\" is shown",
        "8 do Enter the email [Email=ada@example.test]",
        "8 do Type \"{{password}}\" into \"Password\"",
        "8 do Click \"Sign in\"",
        "8 then \"Sign out\" is shown",
        "TC-3 Looks right",
        "9 do Look at the page",
        "9 then It is pretty",
    ];
    assert_eq!(outline(&document), expected);
    assert_eq!(document.notes, ["row 4 is taken for a heading, and not run"]);
    let last = &document.scenarios[2];
    assert_eq!(
        (last.id.as_deref(), &last.key[..], last.file_line, &last.tags[..]),
        (Some("TC-3"), "TC-3", Some(14), &["manual".into()][..])
    );
}

#[test]
fn a_file_as_spreadsheets_save_it_reads_like_the_clean_one() {
    let with = |delimiter: u8| {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(delimiter)
            .terminator(csv::Terminator::CRLF)
            .flexible(true)
            .from_writer(Vec::new());
        let padded = CASES.replace("\n\n", "\n,\n").replace("ID,Title", "id,TITLE\u{a0}");
        for record in
            csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(padded.as_bytes()).records()
        {
            writer.write_record(&record.unwrap()).unwrap();
        }
        String::from_utf8(writer.into_inner().unwrap()).unwrap()
    };
    let utf16 = |text: String| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    for (name, bytes) in [
        ("a.csv", encoding_rs::WINDOWS_1252.encode(&with(b';')).0.into_owned()),
        ("a.CSV", format!("\u{feff}sep=;\r\n{}", with(b';')).into()),
        ("a.csv", with(b'|').into()),
        ("a.txt", utf16(with(b'\t'))),
    ] {
        assert_eq!(outline(&from_bytes(name.as_ref(), &bytes).unwrap()), read(CASES), "{name}");
    }
}

#[test]
fn the_layouts_of_test_management_tools_are_known() {
    for csv in [
        "ID,Title,Steps,Steps (Step),Steps (Expected Result),Actual Result\n7,Pay,all of it,Open it,It opens,ok\n,,,Pay,It is paid,ok",
        "Key,Name,Test Script (Step-by-Step) - Step,Test Script (Step-by-Step) - Expected Result\n7,Pay,Open it,It opens\n7,Pay,Pay,It is paid",
        "ID,Work Item Type,Title,Test Step,Step Action,Step Expected\n7,Test Case,Pay,,,\n,,,1,Open it,It opens\n,,,2,Pay,It is paid",
        "v2.id,title,steps_type,steps_actions,steps_result\n7,Pay,classic,\"1. \"\"Open it\"\"\n2. \"\"Pay\"\"\",\"1. \"\"It opens\"\"\n2. \"\"It is paid\"\"\"",
        "TCID,Summary,Action,Result\n7,Pay,<ol><li><p>Open&#32;it</p></li><li>Pay</li></ol>,1. It opens 2. It is paid",
        "Test Case ID,Test Case,Step #,Description,Expected,Result\n7,Pay,1,Open it,It opens,Pass\n,,2,Pay,It is paid,Fail",
    ] {
        let steps: Vec<String> = read(csv).iter().map(|line| line.split_once(' ').unwrap().1.into()).collect();
        assert_eq!(steps, ["Pay", "do Open it", "then It opens", "do Pay", "then It is paid"], "{csv}");
    }
}

#[test]
fn a_result_of_the_whole_case_is_checked_at_its_end() {
    assert_eq!(
        read("Title,Step,Expected\nA,Open it,No error\n,Pay,"),
        ["A", "2 do Open it", "3 do Pay", "2 then No error"]
    );
    let listed = read("Title,Steps,Expected\nA,1. Open it 2. Set it to 3. Pay 3. Leave,1. No error 2. Paid");
    assert_eq!(
        listed[1..],
        ["2 do Open it", "2 do Set it to 3.", "2 do Pay", "2 do Leave", "2 then No error", "2 then Paid"]
    );
}

#[test]
fn test_data_reaches_its_step_or_leaves_the_case_in_doubt() {
    let steps = |steps: &str, data: &str| {
        read(&format!("Title\tStep\tData\tColour\nA\t{steps}\t{data}\tsay \"red\"")).split_off(1)
    };
    assert_eq!(steps("Search for a mug", "http://x/?a=1"), ["2 do Search for a mug [http://x/?a=1]"]);
    assert_eq!(
        steps("Select the size. Log in.", "size=L, user=ann"),
        ["2 do Select the size. [L]", "2 do Log in. [user=ann]"]
    );
    assert_eq!(steps("Type \"a <colour>\" and {colour}", ""), ["2 do Type `a say \"red\"` and `say \"red\"`"]);
    assert_eq!(steps("Type \"7\" into Size", "Size: 7"), ["2 do Type \"7\" into Size"]);
    assert!(steps("Type \"8\" into Size", "Size: 7")[0].contains("?no step takes"));
    assert_eq!(
        steps("Click Log in", "user: ann"),
        ["2 do Click Log in ?no step takes the test data \"user\" of row 2"]
    );
    assert_eq!(read("ID,Title,Step\n1,Later,\n2,Now,Pay")[1], "2 do 1 Later ?this case has no steps");
}

#[test]
fn preconditions_stand_apart_and_take_no_data() {
    let row = "A,\"Nobody is logged in\nBasket is full\nLogged in as staff\",\"Fill in the \"\"New\"\" form\",\"Street: 1, Quay, Zip/code: 7\"";
    let steps = [
        "2 given Nobody is logged in",
        "2 given Basket is full",
        "2 given Logged in as staff",
        "2 do Fill in the \"New\" form [Street=1, Quay] [Zip/code=7]",
    ];
    assert_eq!(read(&format!("Title,Precondition,Step,Data\n{row}"))[1..], steps);
}

#[test]
fn no_expectation_precondition_or_cleanup_is_passed_over() {
    for header in [
        "Title,PreConditions,TestSteps,ExpectedResult,Tear-down",
        "Title,Pre Conditions (if any),Steps,Exp. Result,Cleanup",
        "Title,Other prerequisites,Steps,Step Result,Clean up",
        "Title,Setup,Steps,Result,Teardown",
    ] {
        let steps = ["A", "2 given Signed in", "2 do Pay", "2 then Paid", "2 do Sign out"];
        assert_eq!(read(&format!("{header}\nA,Signed in,Pay,Paid,Sign out")), steps, "{header}");
    }
    let each = ["A", "2 do Open it", "2 then No error", "3 do Pay", "3 then No error"];
    assert_eq!(read("Title,Step,Expected\nA,Open it,No error\n,Pay,No error"), each);
    assert_eq!(read("Title,Step,Expected\nA,,No error\nB,Pay,")[1], "2 do A ?this case has no steps");
    assert!(read("Title,Precondition,Step\n,Signed in,\nB,,Pay")[1].ends_with("?this case has no steps"));
    assert_eq!(
        read("Title,Step,Row\nA,<p>Check that 1 < 2 in <Row> too</p>,x")[1],
        "2 do Check that 1 < 2 in \"x\" too"
    );
}

#[test]
fn other_columns_are_named_and_give_values_to_steps_that_ask() {
    let csv =
        "Title,Action,Steps,Email,Priority,Outlook\nA,Enter the email. Select the priority.,Pay,a@b.test,High,Good";
    let document = parse("a.csv", csv).unwrap();
    assert_eq!(outline(&document)[1..], ["2 do Enter the email. [email=a@b.test]", "2 do Select the priority."]);
    let notes = [
        "a case's steps come from the first of \"Action\", \"Steps\" that has any",
        "read only by steps that name them: the columns \"Email\", \"Outlook\"",
    ];
    assert_eq!(document.notes, notes);
}

#[test]
fn a_value_is_not_taken_by_a_step_that_only_happens_to_hold_it() {
    let twins = read("Title\tStep\tData\nA\tType \"5\" into Quantity\tQuantity: 5; Price: 5");
    assert_eq!(twins[1], "2 do Type \"5\" into Quantity ?no step takes the test data \"Price\" of row 2");
    let checked = read("Title\tStep\tData\tExpected\nA\tClick Find\tWord: mug\tI do not see \"mug\"");
    assert_eq!(checked[1], "2 do Click Find ?no step takes the test data \"Word\" of row 2");
}

#[test]
fn a_sheet_that_could_be_misread_is_refused_with_its_row() {
    for (csv, line, cause) in [
        ("Name,Price\nMug,3", None, Cause::NoHeader),
        ("Title,Step\n\nA,\"Pay\nB,Leave", Some(3), Cause::UnclosedQuote),
        ("Title;Step\nA;Pay; then leave", Some(2), Cause::StrayDelimiter(';')),
        ("Title,Step\nA,Pay\nID,Title,Step,Expected\n1,B,Leave,Gone", Some(3), Cause::SecondHeader),
        ("ID,Title,Step,Expected\n1,B,Leave,Gone\nTitle,Step\nA,Pay", Some(3), Cause::SecondHeader),
        ("Title,Step\nA,#REF!", Some(2), Cause::FormulaError("#REF!".into())),
    ] {
        let error = parse("a.csv", csv).unwrap_err();
        assert_eq!((error.line, *error.cause), (line, cause));
    }
}

#[test]
fn a_placeholder_takes_its_column_and_needs_one() {
    let typed = |header: &str| read(&format!("{header}\n1,Ada,Greet,\"Type \"\"<Name>\"\"\"\n"));
    assert_eq!(typed("ID,Name,Title,Step"), ["1 Greet", "2 do Type \"Ada\""]);
    assert_eq!(typed("ID,Name,Owner,Step"), ["1", "2 do Type \"Ada\""]);
    let cause = |step: &str| parse("a.csv", &format!("Title,Step\nA,{step}\n")).err().map(|error| *error.cause);
    assert_eq!(cause("Type <First name>"), Some(Cause::UnknownPlaceholder("First name".into())));
    assert_eq!([cause("Type <script>"), cause("Press <Enter>"), cause("Type <x>y</x>")], [None, None, None]);
}

#[test]
fn a_blank_result_keeps_the_others_with_their_steps() {
    for blank in ["", " -", " N/A", " \"\"\"\""] {
        let sheet = format!(
            "Title,Step,Expected\nA,\"1. Go back\n2. Reload\n3. Go forward\",\"1. One shows\n2. Two shows\n3.{blank}\"\n"
        );
        assert_eq!(
            read(&sheet)[1..],
            ["2 do Go back", "2 then One shows", "2 do Reload", "2 then Two shows", "2 do Go forward"]
        );
    }
    let qase = "title,steps_actions,steps_data,steps_type\nA,\"1. \"\"Reload\"\"\n2. \"\"Enter the name\"\"\",\"1. \"\"\"\"\n2. \"\"Name: Rake\"\"\",classic\n";
    assert_eq!(read(qase)[1..], ["2 do Reload", "2 do Enter the name [Name=Rake]"]);
}

#[test]
fn xrays_steps_are_unpacked_from_their_json() {
    let json = r#"[{"index":2,"fields":{"Action":"Enter the name","Data":"Rake","Expected Result":""}},
        {"index":1,"fields":{"Action":"Reload","Data":"","Expected Result":"One shows"}}]"#;
    let sheet = |json: &str| {
        format!("Summary;Issue key;Custom field (Manual Test Steps)\nAdd;T-1;\"{}\"\n", json.replace('"', "\"\""))
    };
    assert_eq!(read(&sheet(json)), ["T-1 Add", "2 do Reload", "2 then One shows", "2 do Enter the name [Rake]"]);
    assert!(matches!(*parse("a.csv", &sheet(&json[..40])).unwrap_err().cause, Cause::BadXraySteps(_)));
}
