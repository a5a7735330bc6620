use crate::project::{Project, dead_url};
use crate::{SAYSO, statuses};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

const CASES: &str = include_str!("../../../sayso-scenario/tests/read/cases.csv");

fn workbook(project: &Project, sheets: &[(&str, &str)]) {
    let mut workbook = Workbook::new();
    for (name, csv) in sheets {
        let sheet = workbook.add_worksheet().set_name(*name).unwrap().set_hidden(*name == "Old");
        let csv = csv.replace("\n\n", "\n,\n");
        let records =
            csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(csv.as_bytes()).into_records();
        for (row, record) in (0..).zip(records) {
            for (column, cell) in (0..).zip(&record.unwrap()) {
                match (cell.parse::<f64>(), ExcelDateTime::parse_from_str(cell)) {
                    (Ok(number), _) => sheet.write(row, column, number),
                    (_, Ok(date)) if cell.starts_with("20") => {
                        sheet.write_with_format(row, column, &date, &Format::new().set_num_format("yyyy-mm-dd"))
                    }
                    _ => sheet.write(row, column, cell),
                }
                .unwrap();
            }
        }
    }
    workbook.save(project.path("cases.xlsx")).unwrap();
}

#[test]
fn a_workbook_runs_from_sayso_run_alone_twice_and_like_its_csv() {
    let (project, url) = (Project::with(&[]), dead_url());
    project.sayso("demo --init .").exits(0);
    let port = url.rsplit(':').next().unwrap();
    let settings = project.read("sayso.toml").replace("4280\"", &format!("{port}\"\npaths = [\"cases.xlsx\"]"));
    let app = format!("[app]\nstart = ['{SAYSO}', 'demo', '--serve', '--port={port}']\n");
    std::fs::write(project.path("sayso.toml"), settings + &app).unwrap();
    workbook(&project, &[("Legend", "Colour,Meaning\nred,bad"), ("Tools", CASES), ("Old", "Title,Step\nA,Fail")]);
    std::fs::write(project.path("cases.csv"), encoding_rs::WINDOWS_1252.encode(CASES).0).unwrap();
    for paths in ["", "--frozen", "cases.csv"] {
        let output = project.sayso(&format!("run {paths} --json r.json --junit r.xml")).exits(0);
        output.says("@manual, and not run: TC-3 Looks right").never_says("answers already");
        assert_eq!(statuses(&project.json("r.json")), ["passed", "passed", "skipped"]);
        assert!(project.read("r.xml").contains(r#"<property name="test_id" value="TC-2"/>"#));
    }
    assert_eq!(project.read("cases.xlsx.lock"), project.read("cases.csv.lock"));
    assert!(std::net::TcpStream::connect(url.trim_start_matches("http://")).is_err());
    project.sayso("check").says("sheet \"Legend\": it has no column of steps").says("sheet \"Old\": it is hidden");
}

#[test]
fn messages_name_the_sheet_and_row_and_cells_give_their_values() {
    let project = Project::with(&[
        ("tests/prices.csv", "Name,Price\nMug,3"),
        ("tests/a.txt", "1. Go back"),
        ("old.xlsx", "PK\u{3}\u{4}"),
    ]);
    let dates =
        "ID,Title,Step,Data\n7,Book,Enter the day,2031-05-17\n,,Enter the price,1.5\n8,Other,Click Save,Size: 3";
    workbook(&project, &[("One", "Title,Step\nA,Go back"), ("Two", dates)]);
    let output = project.sayso("check cases.xlsx").exits(3).says("7 Book").says("| 2031-05-17 |").says("| 1.5 |");
    output.says("unclear  cases.xlsx, sheet \"Two\", row 4").says("no step takes the test data \"Size\"");
    project
        .sayso("run cases.xlsx:One")
        .exits(2)
        .says("cases.xlsx, sheet \"One\", row 2: the scenario opens no address");
    project.sayso("check cases.xlsx:two:3").exits(0).says("1 scenario,");
    project.sayso("check tests").exits(0).says("prices.csv: skipped, as it has no column of steps");
    project.sayso("check tests/prices.csv").exits(2).says("no row names a column of steps");
    project.sayso("check old.xlsx").exits(2).says("no XLSX workbook");
    project.sayso("clarify cases.xlsx --write").exits(2).says("does not write into a spreadsheet");
}

fn check_cells(write: impl Fn(&mut rust_xlsxwriter::Worksheet)) -> crate::project::Output {
    let (project, mut workbook) = (Project::with(&[]), Workbook::new());
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["Title", "Step", "Amount"]).unwrap();
    sheet.write_row(1, 0, ["A", "Type <Amount> into \"Box\""]).unwrap();
    write(sheet);
    workbook.save(project.path("a.xlsx")).unwrap();
    project.sayso("check a.xlsx")
}

#[test]
fn a_cell_gives_what_it_shows() {
    for (number, format, shown) in [
        (0.15, "0%", "15%"),
        (2134.0, "00000", "02134"),
        (26.0 / 24.0, "[h]:mm", "26:00"),
        (1234.5, "#,##0.00", "1,234.50"),
        (47985.0, "d mmm yyyy", "17 May 2031"),
        (123_456_789_012_345.0, "General", "123456789012345"),
    ] {
        let format = Format::new().set_num_format(format);
        check_cells(|sheet| _ = sheet.write_with_format(1, 2, number, &format).unwrap())
            .exits(0)
            .says(&format!("Type \"{shown}\""));
    }
}

#[test]
fn a_cell_whose_value_the_file_lacks_is_named() {
    check_cells(|sheet| _ = sheet.write(1, 2, 4_111_111_111_111_110.0).unwrap())
        .exits(2)
        .says("the cell C2 holds a number");
    check_cells(|sheet| _ = sheet.write_formula(1, 2, "=1+1").unwrap()).exits(2).says("the cell C2 holds a formula");
    let stored = rust_xlsxwriter::Formula::new("=1+1").set_result("2");
    check_cells(|sheet| _ = sheet.write_formula(1, 2, stored.clone()).unwrap()).exits(0).says("Type \"2\"");
}

#[test]
fn hidden_rows_are_skipped_with_a_note() {
    let output = check_cells(|sheet| _ = sheet.write_row(2, 0, ["B", "Go back"]).unwrap().set_row_hidden(2).unwrap());
    output.exits(0).says("hidden, and not run: row 3").never_says("Go back");
}
