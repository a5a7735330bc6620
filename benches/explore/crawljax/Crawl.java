import com.crawljax.browser.EmbeddedBrowser;
import com.crawljax.browser.WebDriverBackedEmbeddedBrowser;
import com.crawljax.core.CrawljaxRunner;
import com.crawljax.core.configuration.BrowserConfiguration;
import com.crawljax.core.configuration.CrawlRules.FormFillMode;
import com.crawljax.core.configuration.CrawljaxConfiguration;
import com.google.common.collect.ImmutableSortedSet;
import java.util.concurrent.TimeUnit;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeOptions;

/** Crawl URL SECONDS BROWSER [LOG-IN-PATH USER PASSWORD] */
public class Crawl {
  /** Its default of 500 ms would spend most of the time asleep. */
  private static final int WAIT_MS = 100;

  public static void main(String[] args) throws InterruptedException {
    var options = new ChromeOptions().setBinary(args[2]);
    options.addArguments("--headless", "--no-sandbox", "--remote-debugging-pipe", "--window-size=1280,720");
    var driver = new ChromeDriver(options);
    if (args.length > 3) {
      driver.get(args[0] + args[3]);
      driver.findElement(By.xpath("//form[.//*[@type='password']]//input[@type='text' or not(@type)]")).sendKeys(args[4]);
      driver.findElement(By.cssSelector("[type=password]")).sendKeys(args[5], Keys.ENTER);
      Thread.sleep(2000);
    }
    var browser = WebDriverBackedEmbeddedBrowser.withDriver(driver, ImmutableSortedSet.of(), WAIT_MS, WAIT_MS);
    var builder = CrawljaxConfiguration.builderFor(args[0]);
    builder.setBrowserConfig(new BrowserConfiguration(EmbeddedBrowser.BrowserType.CHROME_HEADLESS, 1, () -> browser));
    builder.setMaximumRunTime(Long.parseLong(args[1]), TimeUnit.SECONDS).setUnlimitedCrawlDepth().setUnlimitedStates();
    var rules = builder.crawlRules().setFormFillMode(FormFillMode.RANDOM).clickElementsInRandomOrder(true);
    rules.waitAfterEvent(WAIT_MS, TimeUnit.MILLISECONDS).waitAfterReloadUrl(WAIT_MS, TimeUnit.MILLISECONDS);
    rules.clickDefaultElements();
    rules.dontClick("a").withText("Logout");
    rules.dontClick("button").underXPath("//FORM[contains(@action, 'logout')]");
    new CrawljaxRunner(builder.build()).call();
    System.exit(0);
  }
}
