package e2e;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.*;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openqa.selenium.*;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.json.Json;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.support.ui.WebDriverWait;

/**
 * Actions that wait as a person would, and claims that sayso.js judges in the page. A locator is an XPath or
 * "css:SELECTOR", after any "frame:SELECTOR >> " and "shadow:SELECTOR >> ".
 */
final class App implements AutoCloseable {
    private static final String JUDGE = contentOf("sayso.js");
    private static final Map<String, Object> SETTINGS = parse(contentOf("sayso.json"));
    private static final String BASE_URL = environment("BASE_URL").orElse((String) SETTINGS.get("baseUrl"));
    private static final Duration TIMEOUT = Duration.ofMillis((Long) SETTINGS.get("timeoutMs"));
    private static final List<String> SECRETS = System.getenv().keySet().stream()
            .filter(name -> name.matches("SAYSO_SECRET_(?!ORIGINS$).+"))
            .flatMap(name -> environment(name).stream())
            .toList();
    private static final String CALL =
            "const [name, ...rest] = arguments; return Object.hasOwn(window, 'sayso') ? [sayso[name](...rest)] : null";
    private static final Pattern HOP = Pattern.compile("(frame|shadow):(.*?) >> (.*)", Pattern.DOTALL);

    private final ChromeDriver driver;
    private final Set<String> tabs = new LinkedHashSet<>();
    private final Set<Object> requests = new HashSet<>();
    private final List<String> banners = new ArrayList<>();
    private String before = "{\"time\": 0}";

    App() {
        Map<?, ?> viewport = (Map<?, ?>) SETTINGS.get("viewport");
        ChromeOptions options = new ChromeOptions();
        options.addArguments("--window-size=" + viewport.get("width") + "," + viewport.get("height"));
        // Over a pipe, the browser ends with its driver even where a shell script started it.
        options.addArguments("--remote-debugging-pipe");
        options.setUnhandledPromptBehaviour(UnexpectedAlertBehaviour.IGNORE);
        options.setCapability("goog:loggingPrefs", Map.of("performance", "ALL"));
        environment("BROWSER_PATH").ifPresent(options::setBinary);
        if (environment("HEADED").isEmpty()) options.addArguments("--headless=new");
        if (System.getProperty("user.name").equals("root")) options.addArguments("--no-sandbox");
        ChromeDriverService.Builder service = new ChromeDriverService.Builder();
        Stream.of(environment("PATH").orElse("").split(File.pathSeparator))
                .map(folder -> new File(folder, "chromedriver"))
                .filter(File::canExecute)
                .findFirst()
                .ifPresent(service::usingDriverExecutable);
        driver = new ChromeDriver(service.build(), options);
        switchTab(0);
    }

    @Override
    public void close() {
        try {
            settle();
        } finally {
            driver.quit();
        }
    }

    String secret(String variable) {
        return environment(variable).orElseThrow(() -> new AssertionError("set the environment variable " + variable));
    }

    /** Each "?" becomes a random letter. */
    String madeUp(String pattern) {
        return Pattern.compile("\\?").matcher(pattern).replaceAll(mark -> "" + (char) new Random().nextInt('a', '{'));
    }

    String daysFromToday(int days) {
        return LocalDate.now().plusDays(days).toString();
    }

    void open(String address) {
        begin(false);
        String url = ask("resolve", null, address, BASE_URL);
        guardSecret(url, url);
        driver.get(url);
    }

    void back() {
        begin(false);
        driver.navigate().back();
    }

    void forward() {
        begin(false);
        driver.navigate().forward();
    }

    void reload() {
        begin(false);
        driver.navigate().refresh();
    }

    void click(String locator) {
        act(locator, true, this::clickOnce);
    }

    void doubleClick(String locator) {
        act(locator, true, element -> input().doubleClick(element).perform());
    }

    void rightClick(String locator) {
        act(locator, false, element -> input().contextClick(element).perform());
    }

    void hover(String locator) {
        act(locator, false, element -> input().moveToElement(element).perform());
    }

    void fill(String locator, String value) {
        act(locator, false, field -> {
            guardSecret(value, ask("origin"));
            boolean isTyped = "typed".equals(ask("focusField", field));
            if (isTyped) keys("Control+a");
            ask("insert", field, value);
            // A key wakes whatever listens for keys; a masked field takes nothing but keys.
            if (isTyped) keys("End");
            if (isTyped && !value.contains("\n") && !is("holds", field, value)) {
                keys("Control+a");
                input().sendKeys(Keys.BACK_SPACE + value).perform();
            }
            ask("closePicker", field);
            expect(is("holds", field, value), locator + " did not keep the value");
        });
    }

    void type(String locator, String text) {
        act(locator, false, field -> {
            guardSecret(text, ask("origin"));
            field.sendKeys(text);
        });
    }

    void select(String locator, String... labels) {
        act(locator, false, list -> ask("choose", with(list, labels)));
    }

    void tick(String locator) {
        setChecked(locator, true);
    }

    void untick(String locator) {
        setChecked(locator, false);
    }

    void press(String keys) {
        begin(true);
        keys(keys);
    }

    void pressOn(String locator, String keys) {
        act(locator, true, element -> {
            ask("focus", element);
            keys(keys);
        });
    }

    void upload(String locator, String... files) {
        begin(false);
        WebElement field = until(locator, () -> ask("fileInput", find(locator)));
        field.sendKeys(Stream.of(files).map(file -> new File(file).getAbsolutePath()).collect(Collectors.joining("\n")));
    }

    void drag(String locator, String onto) {
        act(locator, false, element -> input().clickAndHold(element).moveByOffset(5, 5)
                .moveToElement(find(onto)).moveByOffset(1, 1).release().perform());
    }

    void scroll(String to) {
        settle();
        ask("scroll", null, to);
    }

    void scrollTo(String locator) {
        settle();
        until(locator, () -> ask("scrollTo", find(locator)));
    }

    void scrollWithin(String locator, String to) {
        settle();
        until(locator, () -> ask("scroll", find(locator), to));
    }

    void switchTab(int index) {
        if (!tabs.isEmpty()) settle();
        until("tab " + index, () -> {
            Set<String> handles = driver.getWindowHandles();
            tabs.retainAll(handles);
            tabs.addAll(handles);
            expect(index < tabs.size(), "there is no such tab");
            return driver.switchTo().window(List.copyOf(tabs).get(index));
        });
        driver.executeCdpCommand("Page.addScriptToEvaluateOnNewDocument", Map.of("source", JUDGE));
    }

    void closeTab() {
        begin(false);
        driver.close();
    }

    /** Only where a step asks for it. */
    void pause(int milliseconds) {
        input().pause(milliseconds).perform();
    }

    void closeWhenShown(String locator) {
        banners.add(locator);
    }

    void acceptDialog(String... typed) {
        Alert dialog = until("a dialog", () -> driver.switchTo().alert());
        for (String text : typed) {
            guardSecret(text, (String) parse(before).get("url"));
            dialog.sendKeys(text);
        }
        dialog.accept();
    }

    void dismissDialog() {
        until("a dialog", () -> driver.switchTo().alert()).dismiss();
    }

    void dialogShouldSay(String text) {
        until("a dialog", () -> expect(dialogSays(text), "none says: " + text));
    }

    void dialogShouldNotSay(String text) {
        try {
            waitForRest();
        } catch (UnhandledAlertException isUp) {
            expect(!dialogSays(text), "a dialog says: " + text);
        }
    }

    String read(String locator, String... part) {
        settle();
        return until(locator, () -> ask("read", with(find(locator), part)));
    }

    void should(String... claim) {
        judge(null, false, claim);
    }

    void shouldNot(String... claim) {
        judge(null, true, claim);
    }

    void elementShould(String locator, String... claim) {
        judge(locator, false, claim);
    }

    void elementShouldNot(String locator, String... claim) {
        judge(locator, true, claim);
    }

    /** Calls sayso.js, which a new tab or frame may not have yet. */
    @SuppressWarnings("unchecked")
    private <T> T ask(String function, Object... arguments) {
        Object answer = driver.executeScript(CALL, with(function, arguments));
        if (answer == null) answer = driver.executeScript(JUDGE + CALL, with(function, arguments));
        return (T) ((List<?>) answer).get(0);
    }

    private boolean is(String function, Object... arguments) {
        return Boolean.TRUE.equals(ask(function, arguments));
    }

    private <T> T until(String subject, Supplier<T> attempt) {
        String[] reason = {""};
        try {
            return new WebDriverWait(driver, TIMEOUT, Duration.ofMillis(50)).until(unused -> {
                try {
                    return Optional.ofNullable(attempt.get());
                } catch (UnhandledAlertException unanswered) {
                    driver.switchTo().alert().dismiss();
                } catch (AssertionError | WebDriverException error) {
                    reason[0] = error.getMessage();
                }
                return (Optional<T>) null;
            }).orElse(null);
        } catch (TimeoutException late) {
            throw failure(subject + ": " + reason[0]);
        }
    }

    /** The one element that fits. The driver stays in its frame. */
    private WebElement find(String locator) {
        SearchContext root = driver.switchTo().defaultContent();
        for (Matcher hop = HOP.matcher(locator); hop.matches(); hop = HOP.matcher(locator)) {
            WebElement host = root.findElement(By.cssSelector(hop.group(2)));
            root = hop.group(1).equals("frame") ? driver.switchTo().frame(host) : host.getShadowRoot();
            locator = hop.group(3);
        }
        By by = locator.startsWith("css:") ? By.cssSelector(locator.substring(4)) : By.xpath(locator);
        List<WebElement> found = root.findElements(by);
        expect(found.size() == 1, found.size() + " elements fit");
        return found.get(0);
    }

    /** The function's answer in the current document, and in each visible frame below it. */
    private List<Object> inFrames(String function) {
        List<Object> reply = ask("withFrames", null, function, before);
        List<Object> answers = new ArrayList<>(reply.subList(0, 1));
        for (Object frame : (List<?>) reply.get(1)) {
            driver.switchTo().frame((WebElement) frame);
            answers.addAll(inFrames(function));
            driver.switchTo().parentFrame();
        }
        return answers;
    }

    private boolean isAtRest() {
        driver.switchTo().defaultContent();
        boolean isBusy = inFrames("busy").contains(true);
        for (LogEntry entry : driver.manage().logs().get("performance")) {
            Map<?, ?> event = (Map<?, ?>) parse(entry.getMessage()).get("message");
            Map<?, ?> details = (Map<?, ?>) event.get("params");
            String kind = event.get("method") + " " + details.get("type");
            if (kind.matches("Network.requestWillBeSent (Script|Stylesheet)")) requests.add(details.get("requestId"));
            if (kind.startsWith("Network.loadingF")) isBusy |= requests.remove(details.get("requestId"));
        }
        return !isBusy && requests.isEmpty();
    }

    private boolean waitForRest() {
        try {
            return new WebDriverWait(driver, TIMEOUT, Duration.ofMillis(30))
                    .ignoring(JavascriptException.class, StaleElementReferenceException.class)
                    .until(unused -> driver.getWindowHandle() != null && isAtRest());
        } catch (TimeoutException | NoSuchWindowException neverRests) {
            requests.clear();
            return false;
        }
    }

    /** Waits for what the last action started. A dialog that no step answers is dismissed. */
    private void settle() {
        until("the page", this::waitForRest);
    }

    private void begin(boolean couldSubmit) {
        settle();
        before = ask("begin", null, couldSubmit);
    }

    private WebElement reach(String locator) {
        for (String banner : banners) {
            try {
                if (find(banner).isDisplayed()) find(banner).click();
            } catch (AssertionError gone) {
                // The banner is no longer in the way.
            }
        }
        WebElement element = find(locator);
        if ("hidden".equals(ask("access", element))) input().moveToElement(ask("revealer", element)).perform();
        String access = ask("access", element);
        expect(access.matches("directly|veiled"), "it is " + access);
        return element;
    }

    private void act(String locator, boolean couldSubmit, Consumer<WebElement> action) {
        settle();
        WebElement target = until(locator, () -> {
            WebElement element = reach(locator);
            before = ask("begin", element, couldSubmit);
            return element;
        });
        try {
            action.accept(target);
        } catch (UnhandledAlertException opened) {
            // The dialog is the next step's to answer.
        } catch (WebDriverException error) {
            // Selenium's own message repeats the command, with any secret in it.
            throw failure(locator + ": " + error.getRawMessage());
        }
    }

    private void clickOnce(WebElement element) {
        if ("directly".equals(ask("access", element))) element.click();
        else if (!is("clickIfBox", element)) {
            Number shift = (Number) ((Map<?, ?>) ask("spot", element)).get("shift");
            input().moveToElement(element, shift.intValue(), 0).click().perform();
        }
    }

    private void setChecked(String locator, boolean wanted) {
        act(locator, false, box -> {
            if (is("isChecked", box) != wanted) clickOnce(box);
            try {
                new WebDriverWait(driver, TIMEOUT).until(unused -> is("isChecked", box) == wanted);
            } catch (StaleElementReferenceException | NoSuchElementException gone) {
                // A box that has gone with its row has done its work.
            }
        });
    }

    private Actions input() {
        return new Actions(driver, Duration.ZERO);
    }

    /** Presses keys that are written as in "Control+a". */
    private void keys(String chord) {
        List<CharSequence> keys = new ArrayList<>();
        for (String name : chord.split("\\+(?=.)")) {
            String constant = name.replace("Backspace", "BackSpace").replaceAll("\\B([A-Z])", "_$1");
            keys.add(name.length() == 1 ? name : Keys.valueOf(constant.toUpperCase(Locale.ROOT)));
        }
        Actions actions = input();
        keys.forEach(actions::keyDown);
        Collections.reverse(keys);
        keys.forEach(actions::keyUp);
        actions.perform();
    }

    /** No script runs while a dialog is up, so its words are compared here. */
    private boolean dialogSays(String text) {
        String said = driver.switchTo().alert().getText();
        String words = Stream.of(text.trim().split("\\s+")).map(Pattern::quote).collect(Collectors.joining("\\s+"));
        return text.isBlank() || Pattern.compile("(?iU)(?<!\\w)" + words + "(?!\\w)").matcher(said).find();
    }

    private void judge(String locator, boolean negated, String... claim) {
        settle();
        String subject = (locator == null ? "the page" : locator) + (negated ? " should not " : " should ");
        until(subject + String.join(" | ", claim), () -> {
            driver.switchTo().defaultContent();
            List<Object> frames = inFrames("framed").stream().skip(1).toList();
            int tabCount = driver.getWindowHandles().size();
            var scene = Map.of("was", before, "negated", negated, "frames", frames, "tabs", tabCount, "base", BASE_URL);
            String doubt = ask("doubt", locator == null ? null : find(locator), scene, List.of(claim));
            return expect(doubt.isEmpty(), doubt);
        });
    }

    private static void guardSecret(String text, String url) {
        if (SECRETS.stream().noneMatch(text::contains)) return;
        Stream<?> trusted = Stream.concat(Stream.of(BASE_URL), ((List<?>) SETTINGS.get("secretOrigins")).stream());
        expect(trusted.anyMatch(own -> origin((String) own).equals(origin(url))), "a secret is not sent to " + origin(url));
    }

    private static String origin(String url) {
        return url.replaceFirst("(?s)(://[^/?#]*).*", "$1");
    }

    private static boolean expect(boolean holds, String otherwise) {
        if (!holds) throw failure(otherwise);
        return true;
    }

    private static AssertionError failure(String message) {
        for (String secret : SECRETS) message = message.replaceAll("(?iu)" + Pattern.quote(secret), "•••");
        return new AssertionError(message.substring(0, Math.min(message.length(), 600)));
    }

    private static Object[] with(Object first, Object[] rest) {
        return Stream.concat(Stream.of(first), Stream.of(rest)).toArray();
    }

    private static Optional<String> environment(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
    }

    private static Map<String, Object> parse(String json) {
        return new Json().toType(json, Json.MAP_TYPE);
    }

    private static String contentOf(String file) {
        try {
            return Files.readString(Path.of(file));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
