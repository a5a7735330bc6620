import { AutoComplete, Button, Collapse, DatePicker, Dropdown, Form, Modal, Popconfirm } from "antd";
import { Select, Slider, Switch, Table, Tabs, message } from "antd";
import { useState } from "react";
import { createRoot } from "react-dom/client";

const { log } = window;
const options = (...values) => values.map((value) => ({ value }));
const cities = options("Portsmouth", "Porto Alegre", "Porto");

function Page() {
  const [asking, ask] = useState(false);
  const [people, setPeople] = useState([{ key: "Ann" }, { key: "Bob" }]);
  const remove = (key) => (log(`delete ${key}`), setPeople(people.filter((person) => person.key !== key)));
  const action = ({ key }) => (
    <Popconfirm title="Are you sure?" onConfirm={() => remove(key)}>
      <Button>Delete</Button>
    </Popconfirm>
  );
  const menu = { items: ["Duplicate", "Archive"].map((key) => ({ key, label: key })), onClick: ({ key }) => log(key) };
  return (
    <>
      <Form layout="vertical">
        <Form.Item label="Fruit" name="fruit">
          <Select options={options("Apple", "Pear", "Plum")} onChange={(value) => log(`fruit ${value}`)} />
        </Form.Item>
        <Form.Item label="City" name="city">
          <AutoComplete options={cities} showSearch={{ filterOption: true }} onSelect={(value) => log(`city ${value}`)} />
        </Form.Item>
        <Form.Item label="Arrival" name="arrival">
          <DatePicker onChange={(_, text) => log(`arrival ${text}`)} />
        </Form.Item>
        <Form.Item label="Volume" name="volume" initialValue={2}>
          <Slider max={10} onChange={(value) => log(`set volume=${value}`)} />
        </Form.Item>
        <Form.Item label="Alerts" name="alerts">
          <Switch onChange={(on) => log(`alerts ${on}`)} />
        </Form.Item>
      </Form>
      <Tabs items={[{ key: "1", label: "Details" }, { key: "2", label: "Reviews", children: "No reviews yet" }]} />
      <Collapse items={[{ key: "1", label: "Returns", children: "Within 30 days" }]} />
      <Button onClick={() => ask(true)}>Publish</Button>
      <Modal title="Go live?" open={asking} okText="Publish" onOk={() => (log("published"), ask(false))} />
      <Dropdown menu={menu}>
        <Button>Actions</Button>
      </Dropdown>
      <Button onClick={() => message.success("Link copied")}>Share</Button>
      <Table
        dataSource={people}
        columns={[{ title: "Name", dataIndex: "key" }, { render: action }]}
      />
    </>
  );
}

createRoot(document.querySelector("main")).render(<Page />);
