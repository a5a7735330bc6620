import "@mantine/core/styles.css";
import "@mantine/dates/styles.css";
import "@mantine/notifications/styles.css";
import {
  Accordion, ActionIcon, Alert, AppShell, Badge, Button, Card, Checkbox, Chip, Group, MantineProvider, Menu, Modal,
  MultiSelect, NavLink, NumberInput, Pagination, PinInput, Progress, Radio, SegmentedControl, Select, SimpleGrid,
  Stack, Switch, Table, Tabs, TagsInput, Text, TextInput, Title, UnstyledButton,
} from "@mantine/core";
import { DatePickerInput } from "@mantine/dates";
import { Notifications, notifications } from "@mantine/notifications";
import { IconChevronDown, IconChevronUp, IconDots, IconPencil, IconSearch, IconSelector, IconTrash } from "@tabler/icons-react";
import { useState } from "react";
import { createRoot } from "react-dom/client";

async function save(kind, record, message, color = "green") {
  await fetch(`/api/${kind}`, { method: "POST", body: JSON.stringify(record) });
  notifications.show({ message, color, autoClose: 8000 });
}

function useFields(initial) {
  const [values, setValues] = useState(initial);
  const set = (key) => (value) => setValues((old) => ({ ...old, [key]: value }));
  const field = (key) => ({ value: values[key], onChange: (e) => set(key)(e?.target ? e.target.value : e) });
  const toggle = (key) => ({ checked: values[key], onChange: (e) => set(key)(e.target.checked) });
  return { values, field, toggle };
}

const countries = ("Argentina,Australia,Austria,Belgium,Brazil,Canada,Chile,Denmark,Egypt,Estonia,Finland,France,Germany," +
  "Ghana,Greece,Iceland,India,Ireland,Italy,Japan,Kenya,Mexico,Netherlands,New Zealand,Nigeria,Norway,Peru,Poland," +
  "Portugal,Slovakia,Slovenia,Spain,Sweden,Uruguay,Vietnam").split(",");
const tickets = ["Standard", "Student", "Speaker"];

function Register() {
  const { values, field, toggle } = useFields({
    name: "", email: "", country: null, workshops: [], ticket: "Standard", stay: [null, null], dinner: null, conduct: false, news: true,
  });
  const [errors, setErrors] = useState({});
  function submit(event) {
    event.preventDefault();
    const found = {
      name: !values.name && "Name is required",
      email: !/^\S+@\S+\.\S+$/.test(values.email) && "Invalid email address",
      conduct: !values.conduct && "You must accept to register",
    };
    setErrors(found);
    if (!Object.values(found).some(Boolean)) save("registration", values, `${values.name} is registered`);
  }
  return (
    <form onSubmit={submit}>
      <SimpleGrid cols={2} maw={860}>
        <TextInput label="Full name" withAsterisk error={errors.name} {...field("name")} />
        <TextInput label="Email" withAsterisk placeholder="you@example.test" error={errors.email} {...field("email")} />
        <Select label="Country" placeholder="Pick a country" searchable nothingFoundMessage="Nothing found" data={countries} {...field("country")} />
        <MultiSelect label="Workshops" placeholder="Pick workshops" data={["Accessibility", "Databases", "Observability", "Public speaking", "Security"]} {...field("workshops")} />
        <DatePickerInput type="range" label="Hotel stay" placeholder="Pick dates" defaultDate="2031-05-01" {...field("stay")} />
        <DatePickerInput label="Dinner date" placeholder="Pick a date" defaultDate="2031-05-01" clearable {...field("dinner")} />
        <Radio.Group label="Ticket" {...field("ticket")}>
          <Group mt="xs">{tickets.map((t) => <Radio key={t} value={t} label={t} />)}</Group>
        </Radio.Group>
        <Stack gap="sm">
          <Switch label="Send me the newsletter" {...toggle("news")} />
          <Checkbox label="I accept the code of conduct" error={errors.conduct} {...toggle("conduct")} />
        </Stack>
      </SimpleGrid>
      <Button type="submit" mt="lg">Register</Button>
    </form>
  );
}

const people = ("Maya Lind,Omar Haddad,Priya Nair,Jonas Weber,Lena Ortiz,Tom Becker,Aiko Mori,Felix Grant,Nora Quinn,Ivan Petrov," +
  "Sara Costa,Hugo Blanc,Tom Beckett,Ruth Adler,Kofi Mensah,Elsa Berg,Dario Conti,Wendy Shaw,Yusuf Kaya,Clara Voss").split(",");
const statusColours = { Paid: "green", Pending: "yellow", Cancelled: "red", "Checked in": "blue" };

function Attendees() {
  const [rows, setRows] = useState(people.map((name, i) => ({
    name, ticket: tickets[i % 3], nights: (i * 3) % 7, status: ["Paid", "Pending", "Paid", "Paid", "Cancelled"][i % 5],
  })));
  const [search, setSearch] = useState("");
  const [status, setStatus] = useState(null);
  const [order, setOrder] = useState(0);
  const [page, setPage] = useState(1);
  const [editing, setEditing] = useState(null);
  const [removing, setRemoving] = useState(null);
  const found = rows
    .filter((r) => r.name.toLowerCase().includes(search.toLowerCase()) && (!status || r.status === status))
    .sort((a, b) => order * a.name.localeCompare(b.name));
  function update(row, message) {
    setRows(rows.map((r) => (r.name === row.name ? row : r)));
    save("attendee", row, message);
  }
  function remove() {
    setRows(rows.filter((r) => r !== removing));
    save("removal", removing, `${removing.name} was removed`, "red");
    setRemoving(null);
  }
  const SortIcon = [IconChevronDown, IconSelector, IconChevronUp][order + 1];
  return (
    <Stack>
      <Group>
        <TextInput placeholder="Search by name" leftSection={<IconSearch size={16} />} value={search} onChange={(e) => { setSearch(e.target.value); setPage(1); }} />
        <Select placeholder="Any status" clearable data={Object.keys(statusColours)} value={status} onChange={(v) => { setStatus(v); setPage(1); }} />
        <Text c="dimmed">{found.length} attendees</Text>
      </Group>
      <Table striped>
        <Table.Thead>
          <Table.Tr>
            <Table.Th><UnstyledButton fw={700} fz="sm" onClick={() => setOrder(order === 1 ? -1 : 1)}>Name <SortIcon size={14} /></UnstyledButton></Table.Th>
            <Table.Th>Ticket</Table.Th><Table.Th>Nights</Table.Th><Table.Th>Status</Table.Th><Table.Th />
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {found.slice((page - 1) * 8, page * 8).map((row) => (
            <Table.Tr key={row.name}>
              <Table.Td>{row.name}</Table.Td><Table.Td>{row.ticket}</Table.Td><Table.Td>{row.nights}</Table.Td>
              <Table.Td><Badge color={statusColours[row.status]}>{row.status}</Badge></Table.Td>
              <Table.Td>
                <Group gap={4} justify="flex-end">
                  <ActionIcon variant="subtle" color="gray" onClick={() => setEditing(row)}><IconPencil size={16} /></ActionIcon>
                  <ActionIcon variant="subtle" color="red" onClick={() => setRemoving(row)}><IconTrash size={16} /></ActionIcon>
                  <Menu position="bottom-end">
                    <Menu.Target><ActionIcon variant="subtle" color="gray" aria-label="More actions"><IconDots size={16} /></ActionIcon></Menu.Target>
                    <Menu.Dropdown>
                      <Menu.Item onClick={() => save("resend", row, `Ticket sent to ${row.name}`)}>Resend ticket</Menu.Item>
                      {row.status === "Pending" && <Menu.Item onClick={() => update({ ...row, status: "Paid" }, "Payment recorded")}>Mark as paid</Menu.Item>}
                      {row.status === "Paid" && <Menu.Item onClick={() => update({ ...row, status: "Checked in" }, `${row.name} checked in`)}>Check in</Menu.Item>}
                    </Menu.Dropdown>
                  </Menu>
                </Group>
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Pagination total={Math.ceil(found.length / 8)} value={page} onChange={setPage} />
      <Modal opened={!!editing} onClose={() => setEditing(null)} title="Edit attendee">
        {editing && (
          <Stack>
            <Text>{editing.name}</Text>
            <Select label="Ticket" allowDeselect={false} data={tickets} value={editing.ticket} onChange={(ticket) => setEditing({ ...editing, ticket })} />
            <NumberInput label="Nights" min={0} value={editing.nights} onChange={(nights) => setEditing({ ...editing, nights })} />
            <Button onClick={() => { update(editing, "Attendee updated"); setEditing(null); }}>Save</Button>
          </Stack>
        )}
      </Modal>
      <Modal opened={!!removing} onClose={() => setRemoving(null)} title="Remove attendee">
        <Text>Remove {removing?.name} from the list?</Text>
        <Group justify="flex-end" mt="md">
          <Button variant="default" onClick={() => setRemoving(null)}>Keep</Button>
          <Button color="red" onClick={remove}>Remove</Button>
        </Group>
      </Modal>
    </Stack>
  );
}

function Settings() {
  const { values, field, toggle } = useFields({
    visibility: "Private", topics: ["web", "cloud"], days: ["Mon"], reminder: false, survey: true, digest: "Weekly", sms: false,
  });
  const [code, setCode] = useState("");
  const [verified, setVerified] = useState(null);
  function verify() {
    setVerified(code === "482913");
    if (code === "482913") save("phone", { code }, "Phone number confirmed");
  }
  const saveButton = (section) => <Button w={160} onClick={() => save("settings", { section, ...values }, "Settings saved")}>Save changes</Button>;
  return (
    <Stack maw={860}>
      <SimpleGrid cols={3}>
        {[["Tickets sold", 412, 82, "green"], ["Hotel rooms left", 9, 8, "red"], ["Talks confirmed", 27, 60, "blue"]].map(([label, count, share, color]) => (
          <Card withBorder key={label}><Text c="dimmed" size="sm">{label}</Text><Text fz={24} fw={700}>{count}</Text><Progress value={share} color={color} /></Card>
        ))}
      </SimpleGrid>
      <Tabs defaultValue="event">
        <Tabs.List mb="md"><Tabs.Tab value="event">Event</Tabs.Tab><Tabs.Tab value="messages">Messages</Tabs.Tab><Tabs.Tab value="security">Security</Tabs.Tab></Tabs.List>
        <Tabs.Panel value="event">
          <Stack>
            <Group><Text size="sm" fw={500}>Visibility</Text><SegmentedControl data={["Private", "Invite only", "Public"]} {...field("visibility")} /></Group>
            <TagsInput label="Topics" placeholder="Add a topic" {...field("topics")} />
            <Chip.Group multiple {...field("days")}>
              <Group><Text size="sm" fw={500}>Open days</Text>{["Mon", "Tue", "Wed", "Thu"].map((d) => <Chip key={d} value={d}>{d}</Chip>)}</Group>
            </Chip.Group>
            {saveButton("event")}
          </Stack>
        </Tabs.Panel>
        <Tabs.Panel value="messages">
          <Accordion variant="contained" mb="md">
            <Accordion.Item value="attendees">
              <Accordion.Control>To attendees</Accordion.Control>
              <Accordion.Panel><Stack><Switch label="Reminder the day before" {...toggle("reminder")} /><Switch label="Feedback survey" {...toggle("survey")} /></Stack></Accordion.Panel>
            </Accordion.Item>
            <Accordion.Item value="organisers">
              <Accordion.Control>To organisers</Accordion.Control>
              <Accordion.Panel><Stack><Select label="Sales digest" data={["Daily", "Weekly", "Never"]} {...field("digest")} /><Switch label="Text me when sold out" {...toggle("sms")} /></Stack></Accordion.Panel>
            </Accordion.Item>
          </Accordion>
          {saveButton("messages")}
        </Tabs.Panel>
        <Tabs.Panel value="security">
          <Stack align="flex-start">
            <Group><Text>Phone ending in 0142</Text><Badge color={verified ? "green" : "gray"}>{verified ? "Verified" : "Unverified"}</Badge></Group>
            <Text size="sm">Enter the 6-digit code we sent you</Text>
            <PinInput length={6} type="number" oneTimeCode error={verified === false} value={code} onChange={setCode} />
            {verified === false && <Alert color="red">That code is not right</Alert>}
            <Button disabled={code.length < 6} onClick={verify}>Verify</Button>
          </Stack>
        </Tabs.Panel>
      </Tabs>
    </Stack>
  );
}

const pages = { "/register": ["Registration", Register], "/attendees": ["Attendees", Attendees], "/settings": ["Settings", Settings] };
const [title, Page] = pages[location.pathname] ?? pages["/register"];
createRoot(document.getElementById("app")).render(
  <MantineProvider>
    <Notifications />
    <AppShell navbar={{ width: 200, breakpoint: "xs" }} padding="lg">
      <AppShell.Navbar p="sm">
        <Text fw={700} p="sm">Harbour Conf</Text>
        {Object.entries(pages).map(([href, [label]]) => <NavLink key={href} href={href} label={label} active={label === title} />)}
      </AppShell.Navbar>
      <AppShell.Main><Title order={2} mb="md">{title}</Title><Page /></AppShell.Main>
    </AppShell>
  </MantineProvider>,
);
