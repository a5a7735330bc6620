import "element-plus/dist/index.css";
import { Delete, Edit, MoreFilled, Search } from "@element-plus/icons-vue";
import ElementPlus, { ElMessage, ElMessageBox, ElNotification } from "element-plus";
import { computed, createApp, reactive, ref } from "vue";

async function save(kind, record, message) {
  await fetch(`/api/${kind}`, { method: "POST", body: JSON.stringify(record) });
  if (message) ElMessage({ message, type: "success", duration: 8000 });
}

const Shipment = {
  setup() {
    const formRef = ref();
    const form = reactive({
      recipient: "", postcode: "", carrier: "", bin: "", handling: [], route: [], speed: "Standard", parcels: 1, pickup: "", window: [], insured: false, notify: ["Email"],
    });
    const rules = {
      recipient: [{ required: true, message: "Please enter a recipient" }],
      postcode: [{ pattern: /^\d{5}$/, message: "Postcode must be 5 digits" }],
      carrier: [{ required: true, message: "Please choose a carrier" }],
    };
    const bins = Array.from({ length: 500 }, (_, i) => `Bin ${String(i + 1).padStart(3, "0")}`).map((label) => ({ label, value: label }));
    const node = (label, children) => ({ label, value: label, children: children?.map((c) => node(c)) });
    const routes = [node("North", ["Hamburg", "Kiel"]), node("South", ["Munich", "Stuttgart"]), node("West", ["Bonn", "Cologne"])];
    const submit = () => formRef.value.validate((valid) => { if (valid) save("shipment", form, `Shipment for ${form.recipient} booked`); });
    return { formRef, form, rules, bins, routes, submit, month: new Date(2031, 2, 1) };
  },
  template: `
    <el-form ref="formRef" :model="form" :rules="rules" label-width="130px" style="display: grid; grid-template-columns: 1fr 1fr; gap: 6px 20px">
      <el-form-item label="Recipient" prop="recipient"><el-input v-model="form.recipient" /></el-form-item>
      <el-form-item label="Postcode" prop="postcode"><el-input v-model="form.postcode" /></el-form-item>
      <el-form-item label="Carrier" prop="carrier">
        <el-select v-model="form.carrier" placeholder="Choose a carrier">
          <el-option v-for="c in ['Bluebird Post', 'Fox Freight', 'Fox Freight Air', 'Parcel Otter']" :key="c" :label="c" :value="c" />
        </el-select>
      </el-form-item>
      <el-form-item label="Pick from"><el-select-v2 v-model="form.bin" :options="bins" filterable placeholder="Choose a bin" /></el-form-item>
      <el-form-item label="Handling">
        <el-select v-model="form.handling" multiple placeholder="None">
          <el-option v-for="h in ['Fragile', 'Keep cold', 'This side up', 'Heavy']" :key="h" :label="h" :value="h" />
        </el-select>
      </el-form-item>
      <el-form-item label="Hub"><el-cascader v-model="form.route" :options="routes" /></el-form-item>
      <el-form-item label="Pickup date"><el-date-picker v-model="form.pickup" value-format="YYYY-MM-DD" :default-value="month" placeholder="Pick a day" /></el-form-item>
      <el-form-item label="Delivery window">
        <el-date-picker v-model="form.window" type="daterange" value-format="YYYY-MM-DD" :default-value="month" start-placeholder="Earliest" end-placeholder="Latest" />
      </el-form-item>
      <el-form-item label="Speed">
        <el-radio-group v-model="form.speed"><el-radio v-for="s in ['Economy', 'Standard', 'Express']" :key="s" :value="s">{{ s }}</el-radio></el-radio-group>
      </el-form-item>
      <el-form-item label="Parcels"><el-input-number v-model="form.parcels" :min="1" /></el-form-item>
      <el-form-item label="Insured"><el-switch v-model="form.insured" /></el-form-item>
      <el-form-item label="Notify by">
        <el-checkbox-group v-model="form.notify"><el-checkbox v-for="n in ['Email', 'SMS', 'Phone call']" :key="n" :value="n">{{ n }}</el-checkbox></el-checkbox-group>
      </el-form-item>
      <el-form-item><el-button type="primary" @click="submit">Book shipment</el-button><el-button @click="formRef.resetFields()">Reset</el-button></el-form-item>
    </el-form>`,
};

const products = ("Packing tape,Bubble wrap,Box small,Box large,Pallet wrap,Label roll,Box cutter,Work gloves,Hand truck,Strapping kit," +
  "Foam sheets,Mailing tube,Safety vest,Marker pen,Postal scale,Edge guards,Cable ties,Ice packs").split(",");

const Stock = {
  setup() {
    const rows = ref(products.map((name, i) => ({
      name, sku: `SK-${101 + i}`, quantity: [120, 8, 340, 0, 56, 14, 73, 210, 3, 41, 95, 0, 27, 480, 6, 150, 620, 33][i], listed: i % 4 !== 3,
    })));
    const search = ref(""), page = ref(1), sort = ref({}), selected = ref([]), editing = ref(null);
    const found = computed(() => {
      const sign = { ascending: 1, descending: -1 }[sort.value.order] ?? 0;
      return rows.value.filter((r) => r.name.toLowerCase().includes(search.value.toLowerCase())).sort((a, b) => sign * (a.quantity - b.quantity));
    });
    const shown = computed(() => found.value.slice((page.value - 1) * 8, page.value * 8));
    const level = (r) => (r.quantity === 0 ? ["Sold out", "danger"] : r.quantity < 15 ? ["Low", "warning"] : ["In stock", "success"]);
    async function remove(row) {
      const answer = await ElMessageBox.confirm(`Delete ${row.name} for good?`, "Warning", { type: "warning" }).catch((action) => action);
      if (answer !== "confirm") return;
      rows.value = rows.value.filter((r) => r !== row);
      save("deletion", row, `${row.name} deleted`);
    }
    function finishEdit() {
      Object.assign(rows.value.find((r) => r.sku === editing.value.sku), editing.value);
      save("product", editing.value, "Product updated");
      editing.value = null;
    }
    return { search, page, sort, selected, editing, found, shown, level, remove, finishEdit, save, Delete, Edit, MoreFilled, Search };
  },
  template: `
    <el-space>
      <el-input v-model="search" placeholder="Search products" :prefix-icon="Search" clearable @input="page = 1" />
      <el-button :disabled="!selected.length" @click="save('labels', { names: selected.map((r) => r.name).sort() }, selected.length + ' labels sent to the printer')">Print labels</el-button>
    </el-space>
    <el-table :data="shown" row-key="sku" style="margin: 12px 0" @sort-change="sort = $event" @selection-change="selected = $event">
      <el-table-column type="selection" width="50" />
      <el-table-column prop="sku" label="SKU" /><el-table-column prop="name" label="Product" />
      <el-table-column prop="quantity" label="Quantity" sortable="custom" />
      <el-table-column label="Level"><template #default="{ row }"><el-tag :type="level(row)[1]">{{ level(row)[0] }}</el-tag></template></el-table-column>
      <el-table-column label="Listed"><template #default="{ row }"><el-switch v-model="row.listed" @change="save('product', row, 'Listing updated')" /></template></el-table-column>
      <el-table-column label="Actions" width="170">
        <template #default="{ row }">
          <el-button :icon="Edit" circle @click="editing = { ...row }" />
          <el-button :icon="Delete" type="danger" circle @click="remove(row)" />
          <el-dropdown trigger="click" style="margin-left: 12px" @command="save('request', { name: row.name, what: $event }, $event + ' requested for ' + row.name)">
            <el-button :icon="MoreFilled" circle />
            <template #dropdown><el-dropdown-menu><el-dropdown-item command="Reorder">Reorder</el-dropdown-item><el-dropdown-item command="Recount">Recount</el-dropdown-item></el-dropdown-menu></template>
          </el-dropdown>
        </template>
      </el-table-column>
    </el-table>
    <el-pagination v-model:current-page="page" :page-size="8" :total="found.length" layout="total, prev, pager, next" background />
    <el-dialog :model-value="!!editing" title="Edit product" width="420" @close="editing = null">
      <el-form v-if="editing" label-width="90px">
        <el-form-item label="Name"><el-input v-model="editing.name" /></el-form-item>
        <el-form-item label="Quantity"><el-input-number v-model="editing.quantity" :min="0" /></el-form-item>
      </el-form>
      <template #footer><el-button @click="editing = null">Cancel</el-button><el-button type="primary" @click="finishEdit">Save</el-button></template>
    </el-dialog>`,
};

const Overview = {
  setup() {
    const alerts = reactive({ low: true, late: false, night: false, frequency: "Daily" });
    const code = ref(""), paired = ref(false);
    const columns = ["Scan", "Dock", "Operator"].map((title) => ({ key: title, dataKey: title, title, width: 240 }));
    const scans = Array.from({ length: 1000 }, (_, i) => ({ id: i, Scan: `SC-${5000 + i}`, Dock: `Dock ${(i % 4) + 1}`, Operator: ["Ada", "Ben", "Cleo"][i % 3] }));
    async function pair() {
      if (code.value !== "730551") return ElMessage.error("Wrong pairing code");
      await save("pairing", { code: code.value });
      paired.value = true;
      ElNotification({ title: "Scanner paired", message: "Handheld 4 is ready to use", type: "success", duration: 8000 });
    }
    return { alerts, code, paired, columns, scans, pair, save };
  },
  template: `
    <el-row :gutter="16" style="margin-bottom: 16px">
      <el-col v-for="[title, value] in [['Open shipments', 48], ['Late deliveries', 5], ['Returns', 12]]" :key="title" :span="8">
        <el-card shadow="never"><el-statistic :title="title" :value="value" /></el-card>
      </el-col>
    </el-row>
    <el-tabs model-value="scans">
      <el-tab-pane label="Recent scans" name="scans"><el-table-v2 :columns="columns" :data="scans" :width="760" :height="380" /></el-tab-pane>
      <el-tab-pane label="Alerts" name="alerts">
        <el-collapse accordion>
          <el-collapse-item title="Stock alerts"><el-form-item label="Warn when stock is low"><el-switch v-model="alerts.low" /></el-form-item></el-collapse-item>
          <el-collapse-item title="Delivery alerts">
            <el-form-item label="Warn about late deliveries"><el-switch v-model="alerts.late" /></el-form-item>
            <el-form-item label="Also at night"><el-switch v-model="alerts.night" :disabled="!alerts.late" /></el-form-item>
            <el-form-item label="Summary">
              <el-radio-group v-model="alerts.frequency"><el-radio-button v-for="f in ['Hourly', 'Daily', 'Weekly']" :key="f" :label="f" :value="f" /></el-radio-group>
            </el-form-item>
          </el-collapse-item>
        </el-collapse>
        <el-button type="primary" style="margin-top: 16px" @click="save('alerts', alerts, 'Alerts saved')">Save</el-button>
      </el-tab-pane>
      <el-tab-pane label="Scanners" name="scanners">
        <p>Handheld 4 <el-tag :type="paired ? 'success' : 'info'">{{ paired ? "Paired" : "Not paired" }}</el-tag></p>
        <el-form-item label="Pairing code"><el-input-otp v-model="code" /></el-form-item>
        <el-button type="primary" @click="pair">Pair scanner</el-button>
      </el-tab-pane>
    </el-tabs>`,
};

const pages = { "/overview": ["Overview", Overview], "/shipment": ["New shipment", Shipment], "/stock": ["Stock", Stock] };
const path = location.pathname in pages ? location.pathname : "/overview";
document.body.style.cssText = "margin: 0; font-family: sans-serif";
createApp({
  components: { Page: pages[path][1] },
  setup: () => ({ pages, path, go: (to) => location.assign(to) }),
  template: `
    <el-container>
      <el-aside width="170px">
        <h3 style="padding-left: 20px">Depot</h3>
        <el-menu :default-active="path" @select="go"><el-menu-item v-for="(page, to) in pages" :key="to" :index="to">{{ page[0] }}</el-menu-item></el-menu>
      </el-aside>
      <el-main><h2 style="margin-top: 0">{{ pages[path][0] }}</h2><Page /></el-main>
    </el-container>`,
}).use(ElementPlus).mount("#app");
