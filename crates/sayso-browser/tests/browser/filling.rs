use crate::harness::{page, site};
use sayso_browser::Obstacle;
use sayso_page::{Action, Handle, Visibility};

fn fill(value: &str) -> impl FnOnce(Handle) -> Action<Handle> {
    move |target| Action::Fill { target, value: value.into() }
}

#[tokio::test]
async fn every_kind_of_field_takes_its_value_and_keeps_the_focus() {
    let mut page = page(
        "<input id=a value=old><input id=b value=old><textarea id=c>old</textarea><input id=d type=number value=1><input id=e type=date>
        <input id=f type=color><input id=g type=range><div id=h contenteditable><p>old</p></div><input id=i type=email value=o@ld><input id=j type=time>",
    )
    .await;
    let values = ["Zoë 😀", "", "one\ntwo", "-1.5", "2030-01-02", "#ff8800", "70", "one\ntwo", "a@b.test", "09:30"];
    for (id, value) in "abcdefghij".chars().map(String::from).zip(values) {
        page.fill(&id, value).await;
        let field = page.element(&id).await;
        assert_eq!((&*field.value, field.focused), (value, true), "#{id}");
    }
}

#[tokio::test]
async fn a_controlled_input_hears_of_the_value() {
    // As React does: it ignores an input event if the value was set through the element's own property.
    let mut page = page(
        "<input id=a><input id=b type=date><script>for (const field of [a, b]) {
          const native = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value'); let known = '';
          Object.defineProperty(field, 'value', { get: native.get, set(v) { known = v; native.set.call(this, v) } });
          field.oninput = () => { if (field.value !== known) document.title = known = field.value } }</script>",
    )
    .await;
    for (id, value) in [("a", "Rita"), ("b", "2030-01-02")] {
        page.fill(id, value).await;
        assert_eq!(page.title().await, value);
    }
}

#[tokio::test]
async fn a_mask_that_wants_keys_gets_them() {
    let mut page = page(
        "<input id=a onbeforeinput='return event.data === null'
          onkeypress='this.value += (this.value.length === 3 ? `-` : ``) + event.key; return false'>",
    )
    .await;
    page.fill("a", "5551234").await;
    assert_eq!(page.element("a").await.value, "555-1234");
}

#[tokio::test]
async fn an_autocomplete_that_listens_for_keys_sees_the_whole_value() {
    let mut page = page("<input id=a onkeyup='document.title = this.value'>").await;
    page.fill("a", "Lisbon").await;
    assert_eq!(page.title().await, "Lisbon");
}

#[tokio::test]
async fn a_value_that_is_not_kept_is_an_obstacle() {
    let mut page =
        page("<input id=a maxlength=3><input id=b type=password maxlength=3><input id=c readonly><input id=d type=date><p id=e>a</p>").await;
    assert_eq!(
        page.obstacle("a", fill("abcdef")).await,
        Obstacle::NotKept { wanted: "abcdef".into(), held: "abc".into() }
    );
    assert_eq!(
        page.obstacle("b", fill("abcdef")).await,
        Obstacle::NotKept { wanted: "••••••".into(), held: "•••".into() }
    );
    assert_eq!(page.obstacle("c", fill("a")).await, Obstacle::ReadOnly);
    assert!(matches!(page.obstacle("d", fill("2030-02-31")).await, Obstacle::NotKept { .. }));
    assert!(matches!(page.obstacle("e", fill("a")).await, Obstacle::Refused(_)));
}

#[tokio::test]
async fn a_line_break_never_submits() {
    let mut page = page("<form onsubmit='document.title = `sent`; return false'><input id=a></form>").await;
    let typing = |target| Action::Type { target, value: "one\ntwo".into() };
    assert_eq!(page.obstacle("a", typing).await.to_string(), "takes only one line");
    assert_eq!(page.obstacle("a", fill("one\n")).await.to_string(), "takes only one line");
    assert_eq!(page.title().await, "");
    page.on("a", |target| Action::Press { target: Some(target), keys: "Enter".into() }).await;
    assert_eq!(page.title().await, "sent");
}

#[tokio::test]
async fn typing_goes_to_the_end_and_shortcuts_work() {
    let mut page = page("<input id=a type=email value=a@b><input id=b>").await;
    page.on("a", |target| Action::Type { target, value: ".test".into() }).await;
    assert_eq!(page.element("a").await.value, "a@b.test");
    for keys in [if cfg!(target_os = "macos") { "Meta+a" } else { "Control+a" }, "Shift+x", "Tab"] {
        page.perform(Action::Press { target: None, keys: keys.into() }).await;
    }
    assert_eq!((page.element("a").await.value, page.element("b").await.focused), ("X".into(), true));
}

#[tokio::test]
async fn the_calendar_that_a_fill_opened_is_closed() {
    let mut page = page(
        "<form><input id=a onfocus='c.hidden = false'></form><div id=c class=datepicker hidden style=position:absolute>24 25 26 27 28</div>
        <script>onmousedown = () => c.hidden = true</script>",
    )
    .await;
    page.fill("a", "01/02/2030").await;
    assert_eq!(
        (page.element("c").await.visibility, page.element("a").await.value),
        (Visibility::Hidden, "01/02/2030".into())
    );
}

#[tokio::test]
async fn a_scripted_slider_is_moved_by_its_keys() {
    let mut page = page(
        "<p id=s role=slider tabindex=0 aria-valuenow=10
          onkeydown='this.ariaValueNow = +this.ariaValueNow + ({ ArrowRight: 5, ArrowLeft: -5 }[event.key] ?? 0)'>o</p>",
    )
    .await;
    page.fill("s", "25").await;
    assert_eq!(page.element("s").await.value, "25");
    assert!(matches!(page.obstacle("s", fill("13")).await, Obstacle::NotKept { .. }));
}

#[tokio::test]
async fn an_editable_frame_is_a_field() {
    let mut page = page(
        "<iframe id=f></iframe><script>const d = f.contentDocument; d.write('<body id=e>old'); d.close(); d.designMode = 'on'</script>",
    )
    .await;
    page.fill("e", "New text").await;
    assert_eq!(page.element("e").await.value, "New text");
}

#[tokio::test]
async fn options_are_chosen_by_label() {
    let mut page = page(
        "<select id=s multiple onchange='document.title = selectedOptions.length'><option>A<option>B<option disabled>C",
    )
    .await;
    let select = |labels: &[&str]| {
        let options = labels.iter().map(|&label| label.into()).collect();
        |target| Action::Select { target, options }
    };
    page.on("s", select(&["B", "A"])).await;
    assert_eq!(page.title().await, "2");
    assert_eq!(page.obstacle("s", select(&["C"])).await.to_string(), "has its option \"C\" disabled");
    assert_eq!(page.obstacle("s", select(&["D"])).await.to_string(), "has no option \"D\"");
}

#[tokio::test]
async fn files_go_to_a_hidden_input_or_through_the_chooser() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("cv.txt");
    std::fs::write(&file, "text").unwrap();
    let upload = |target| Action::Upload { target, files: vec![file.to_string_lossy().into()] };
    let html = "<input id=a type=file hidden><button id=b>Attach</button><button id=c>Other</button><button id=d onclick=alert(1)>Full</button><script>b.onclick = () => {
        const input = document.createElement('input'); input.type = 'file'; input.onchange = () => document.title = input.files[0].name; input.click() }</script>";
    let mut page = site(&[("/", html)]).await;
    page.on("a", upload).await;
    assert_eq!(page.element("a").await.value, "cv.txt");
    page.on("b", upload).await;
    assert_eq!(page.title().await, "cv.txt");
    assert_eq!(page.obstacle("c", upload).await.to_string(), "does not open a file chooser");
    assert!(matches!(page.obstacle("d", upload).await, Obstacle::Covered { .. }));
}
