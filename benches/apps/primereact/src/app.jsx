import "primereact/resources/themes/lara-light-blue/theme.css";
import "primeicons/primeicons.css";
import { Accordion, AccordionTab } from "primereact/accordion";
import { PrimeReactProvider } from "primereact/api";
import { Badge } from "primereact/badge";
import { Button } from "primereact/button";
import { Calendar } from "primereact/calendar";
import { Card } from "primereact/card";
import { Checkbox } from "primereact/checkbox";
import { Column } from "primereact/column";
import { ConfirmDialog, confirmDialog } from "primereact/confirmdialog";
import { DataTable } from "primereact/datatable";
import { Dropdown } from "primereact/dropdown";
import { InputNumber } from "primereact/inputnumber";
import { InputOtp } from "primereact/inputotp";
import { InputSwitch } from "primereact/inputswitch";
import { InputText } from "primereact/inputtext";
import { Menu } from "primereact/menu";
import { Menubar } from "primereact/menubar";
import { MultiSelect } from "primereact/multiselect";
import { RadioButton } from "primereact/radiobutton";
import { SelectButton } from "primereact/selectbutton";
import { TabPanel, TabView } from "primereact/tabview";
import { Tag } from "primereact/tag";
import { Toast } from "primereact/toast";
import { createRef, useRef, useState } from "react";
import { createRoot } from "react-dom/client";

const toast = createRef();
async function save(kind, record, summary, detail) {
  await fetch(`/api/${kind}`, { method: "POST", body: JSON.stringify(record) });
  toast.current.show({ severity: "success", summary, detail, life: 8000 });
}
const line = { display: "flex", alignItems: "center", gap: 10 };
const grid = { display: "grid", gridTemplateColumns: "repeat(3, minmax(0, 1fr))", gap: 20, marginBottom: 20 };
const day = (date) => date?.toLocaleDateString("sv-SE") ?? null;

function Field({ id, label, error, children }) {
  return (
    <div style={{ display: "flex", flexDirection: "column", gap: 6 }}>
      <label htmlFor={id}>{label}</label>{children}{error && <small className="p-error">{error}</small>}
    </div>
  );
}

const currencies = ["Australian dollar", "Canadian dollar", "Danish krone", "Euro", "Japanese yen", "Norwegian krone", "Pound sterling", "Swedish krona", "Swiss franc", "US dollar"];
const centres = Array.from({ length: 300 }, (_, i) => `CC-${100 + i}`);

function Claim() {
  const [form, setForm] = useState({
    purpose: "", amount: null, currency: "Euro", centre: null, categories: [], receipt: null, trip: null, paidWith: "Company card", billable: false, urgent: false,
  });
  const [errors, setErrors] = useState({});
  const set = (key, value) => setForm((old) => ({ ...old, [key]: value }));
  const bind = (key) => ({ inputId: key, value: form[key], onChange: (e) => set(key, e.value) });
  function submit() {
    const found = { purpose: !form.purpose && "Purpose is required.", amount: !form.amount ? "Amount is required." : form.amount > 5000 && "Claims are limited to 5,000." };
    setErrors(found);
    if (!found.purpose && !found.amount) save("claim", { ...form, receipt: day(form.receipt), trip: form.trip?.map(day) }, "Claim submitted", form.purpose);
  }
  return (
    <>
      <div style={grid}>
        <Field id="purpose" label="Purpose" error={errors.purpose}><InputText id="purpose" invalid={!!errors.purpose} value={form.purpose} onChange={(e) => set("purpose", e.target.value)} /></Field>
        <Field id="amount" label="Amount" error={errors.amount}><InputNumber inputId="amount" locale="en-US" invalid={!!errors.amount} value={form.amount} onValueChange={(e) => set("amount", e.value)} /></Field>
        <Field id="currency" label="Currency"><Dropdown filter options={currencies} {...bind("currency")} /></Field>
        <Field id="centre" label="Cost centre"><Dropdown placeholder="Select a cost centre" options={centres} virtualScrollerOptions={{ itemSize: 42 }} {...bind("centre")} /></Field>
        <Field id="categories" label="Categories"><MultiSelect display="chip" placeholder="Select categories" options={["Flights", "Hotel", "Meals", "Taxi", "Training"]} {...bind("categories")} /></Field>
        <Field id="receipt" label="Receipt date"><Calendar showIcon dateFormat="yy-mm-dd" placeholder="yyyy-mm-dd" {...bind("receipt")} /></Field>
        <Field id="trip" label="Trip dates"><Calendar selectionMode="range" hideOnRangeSelection dateFormat="yy-mm-dd" placeholder="From - to" {...bind("trip")} /></Field>
        <Field label="Paid with">
          <div style={line}>
            {["Company card", "Own card", "Cash"].map((way, i) => (
              <span key={way} style={line}><RadioButton inputId={`way${i}`} name="paidWith" checked={form.paidWith === way} onChange={() => set("paidWith", way)} /><label htmlFor={`way${i}`}>{way}</label></span>
            ))}
          </div>
        </Field>
        <div style={{ display: "grid", gap: 10 }}>
          <span style={line}><Checkbox inputId="billable" checked={form.billable} onChange={(e) => set("billable", e.checked)} /><label htmlFor="billable">Bill to the client</label></span>
          <span style={line}><InputSwitch inputId="urgent" checked={form.urgent} onChange={(e) => set("urgent", e.value)} /><label htmlFor="urgent">Urgent</label></span>
        </div>
      </div>
      <Button label="Submit claim" icon="pi pi-check" onClick={submit} />
    </>
  );
}

const customers = ("Alder Bakery,Birch Dental,Cedar Books,Dune Surf Shop,Elm Garage,Fern Florist,Grove Cafe,Heath Joinery," +
  "Ivy Tailors,Juniper Gym,Kelp Foods,Larch Hotel,Maple Studio,Nettle Teas,Oak Legal,Pine Cycles").split(",");
const severities = { Paid: "success", Sent: "info", Overdue: "danger", Draft: "warning" };

function Invoices() {
  const [rows, setRows] = useState(customers.map((customer, i) => ({
    number: `INV-${2001 + i}`, customer, amount: 150 + ((i * 7) % 16) * 55, status: Object.keys(severities)[i % 4],
  })));
  const [search, setSearch] = useState("");
  const [status, setStatus] = useState(null);
  const [current, setCurrent] = useState(null);
  const menu = useRef();
  function update(row, summary) {
    setRows((old) => old.map((r) => (r.number === row.number ? row : r)));
    save("invoice", row, summary, row.number);
  }
  const remove = (row) => confirmDialog({
    header: "Delete invoice", message: `Delete ${row.number} for ${row.customer}?`, icon: "pi pi-exclamation-triangle",
    accept() {
      setRows((old) => old.filter((r) => r.number !== row.number));
      save("deletion", row, "Invoice deleted", row.number);
    },
  });
  const actions = [
    { label: "Send reminder", icon: "pi pi-envelope", command: () => save("reminder", current, "Reminder sent", current.customer) },
    { label: "Mark as paid", icon: "pi pi-check", command: () => update({ ...current, status: "Paid" }, "Payment recorded") },
  ];
  return (
    <>
      <div style={{ ...line, marginBottom: 12 }}>
        <InputText placeholder="Search customers" value={search} onChange={(e) => setSearch(e.target.value)} />
        <Dropdown placeholder="All statuses" showClear options={Object.keys(severities)} value={status} onChange={(e) => setStatus(e.value)} />
      </div>
      <DataTable
        value={rows.filter((r) => r.customer.toLowerCase().includes(search.toLowerCase()) && (!status || r.status === status))}
        dataKey="number" size="small" editMode="cell" paginator rows={6} currentPageReportTemplate="{first} to {last} of {totalRecords}"
        paginatorTemplate="PrevPageLink PageLinks NextPageLink CurrentPageReport"
      >
        <Column field="number" header="Number" sortable />
        <Column field="customer" header="Customer" sortable />
        <Column
          field="amount" header="Amount" sortable style={{ width: 260 }}
          editor={(cell) => <InputText keyfilter="int" value={cell.value} onChange={(e) => cell.editorCallback(e.target.value)} />}
          onCellEditComplete={(e) => Number(e.newValue) !== e.value && update({ ...e.rowData, amount: Number(e.newValue) }, "Amount changed")}
        />
        <Column field="status" header="Status" body={(r) => <Tag value={r.status} severity={severities[r.status]} />} />
        <Column body={(r) => (
          <>
            <Button icon="pi pi-trash" rounded text severity="danger" onClick={() => remove(r)} />
            <Button icon="pi pi-ellipsis-v" rounded text onClick={(e) => { setCurrent(r); menu.current.toggle(e); }} />
          </>
        )} />
      </DataTable>
      <Menu popup ref={menu} model={actions} />
      <ConfirmDialog />
    </>
  );
}

function Account() {
  const [values, setValues] = useState({ terms: "30 days", lateFee: false, copy: true, billing: "Monthly" });
  const [code, setCode] = useState("");
  const [enabled, setEnabled] = useState(false);
  const set = (key) => (e) => setValues({ ...values, [key]: e.value });
  function enable() {
    if (code !== "905117") return toast.current.show({ severity: "error", summary: "Wrong code", life: 8000 });
    setEnabled(true);
    save("two-step", { code }, "Two-step sign-in is on");
  }
  return (
    <>
      <div style={grid}>
        {[["Outstanding", "€4,500"], ["Paid this month", "€1,920"], ["Open claims", "7"]].map(([label, figure]) => <Card key={label} title={figure} subTitle={label} />)}
      </div>
      <TabView>
        <TabPanel header="Preferences">
          <Accordion>
            <AccordionTab header="Invoicing">
              <div style={{ ...line, gap: 24 }}>
                <span style={line}><label htmlFor="terms">Payment terms</label><Dropdown inputId="terms" options={["14 days", "30 days", "60 days"]} value={values.terms} onChange={set("terms")} /></span>
                <span style={line}><InputSwitch inputId="lateFee" checked={values.lateFee} onChange={set("lateFee")} /><label htmlFor="lateFee">Charge late fees</label></span>
                <span style={line}><InputSwitch inputId="copy" checked={values.copy} onChange={set("copy")} /><label htmlFor="copy">Send me a copy</label></span>
              </div>
            </AccordionTab>
            <AccordionTab header="Subscription">
              <div style={line}>Billing period <SelectButton options={["Monthly", "Yearly"]} allowEmpty={false} value={values.billing} onChange={set("billing")} /></div>
            </AccordionTab>
          </Accordion>
          <Button label="Save preferences" style={{ marginTop: 12 }} onClick={() => save("preferences", values, "Preferences saved")} />
        </TabPanel>
        <TabPanel header="Security">
          <p>Two-step sign-in <Badge value={enabled ? "On" : "Off"} severity={enabled ? "success" : "danger"} /></p>
          <p>Enter the code from your authenticator app.</p>
          <InputOtp length={6} integerOnly value={code} onChange={(e) => setCode(e.value)} />
          <Button label="Turn on" style={{ marginTop: 16 }} disabled={code.length < 6} onClick={enable} />
        </TabPanel>
      </TabView>
    </>
  );
}

const pages = { "/invoices": ["Invoices", Invoices], "/claim": ["Expense claim", Claim], "/account": ["Account", Account] };
const [title, Page] = pages[location.pathname] ?? pages["/invoices"];
document.body.style.cssText = "margin: 12px 32px; font-family: var(--font-family); color: var(--text-color)";
document.documentElement.style.fontSize = "14px";
createRoot(document.getElementById("app")).render(
  <PrimeReactProvider>
    <Toast ref={toast} />
    <Menubar start={<b style={{ margin: "0 16px" }}>Ledgerly</b>} model={Object.entries(pages).map(([url, [label]]) => ({ label, url }))} />
    <main><h2>{title}</h2><Page /></main>
  </PrimeReactProvider>,
);
