import { Accordion, AccordionDetails, AccordionSummary, Autocomplete, Button, Dialog, DialogTitle } from "@mui/material";
import { FormControlLabel, Menu, MenuItem, Slider, Snackbar, Stack, Switch, Tab, Tabs, TextField } from "@mui/material";
import { IconButton, SvgIcon, Table, TableBody, TableCell, TableRow, Tooltip } from "@mui/material";
import { DatePicker, LocalizationProvider } from "@mui/x-date-pickers";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { useState } from "react";
import { createRoot } from "react-dom/client";

const { log } = window;
const row = (name, remove) => (
  <TableRow key={name}>
    <TableCell>{name}</TableCell>
    <TableCell>
      <Tooltip title="Delete">
        <IconButton onClick={() => (log(`delete ${name}`), remove())}>
          <SvgIcon><path d="M6 6h12v14H6z" /></SvgIcon>
        </IconButton>
      </Tooltip>
    </TableCell>
  </TableRow>
);

function Page() {
  const [tab, showTab] = useState(0);
  const [asking, ask] = useState(false);
  const [anchor, openMenu] = useState(null);
  const [people, setPeople] = useState(["Ann", "Bob"]);
  const [copied, copy] = useState(false);
  return (
    <Stack spacing={1} sx={{ width: 400 }}>
      <TextField select label="Fruit" defaultValue="" onChange={({ target }) => log(`fruit ${target.value}`)}>
        {["Apple", "Pear", "Plum"].map((fruit) => <MenuItem key={fruit} value={fruit}>{fruit}</MenuItem>)}
      </TextField>
      <Autocomplete
        options={["Portsmouth", "Porto Alegre", "Porto"]}
        onChange={(_, city) => log(`city ${city}`)}
        renderInput={(props) => <TextField {...props} label="City" />}
      />
      <LocalizationProvider dateAdapter={AdapterDayjs}>
        <DatePicker label="Arrival" onChange={(day) => log(`set arrival=${day?.format("YYYY-MM-DD")}`)} />
      </LocalizationProvider>
      <Slider aria-label="Volume" max={10} defaultValue={2} onChange={(_, value) => log(`set volume=${value}`)} />
      <FormControlLabel label="Alerts" control={<Switch onChange={(_, on) => log(`alerts ${on}`)} />} />
      <Tabs value={tab} onChange={(_, index) => showTab(index)}>
        <Tab label="Details" />
        <Tab label="Reviews" />
      </Tabs>
      {tab === 1 && <p>No reviews yet</p>}
      <Accordion>
        <AccordionSummary>Returns</AccordionSummary>
        <AccordionDetails>Within 30 days</AccordionDetails>
      </Accordion>
      <Button onClick={() => ask(true)}>Publish</Button>
      <Dialog open={asking}>
        <DialogTitle>Go live?</DialogTitle>
        <Button onClick={() => (log("published"), ask(false))}>Publish</Button>
      </Dialog>
      <Button onClick={({ currentTarget }) => openMenu(currentTarget)}>Actions</Button>
      <Menu open={anchor !== null} anchorEl={anchor}>
        {["Duplicate", "Archive"].map((act) => <MenuItem key={act} onClick={() => (log(act), openMenu(null))}>{act}</MenuItem>)}
      </Menu>
      <Button onClick={() => copy(true)}>Share</Button>
      <Snackbar open={copied} autoHideDuration={1000} onClose={() => copy(false)} message="Link copied" />
      <Table>
        <TableBody>{people.map((name) => row(name, () => setPeople(people.filter((other) => other !== name))))}</TableBody>
      </Table>
    </Stack>
  );
}

createRoot(document.querySelector("main")).render(<Page />);
