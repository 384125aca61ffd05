package interco.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One real browser for the whole run: the one in $CHROMIUM or on the PATH, or else one that Playwright downloads. */
public final class Chromium {
    private static final int NARROW = 390;
    private static final int WIDE = 1280;
    private static final Browser BROWSER = launch();
    private static final String AXE = AxeBuilder.getAxeScript();

    private Chromium() {}

    private static Browser launch() {
        Optional<Path> installed = Optional.ofNullable(System.getenv("CHROMIUM"))
                .map(Path::of)
                .or(() -> Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
                        .flatMap(folder -> Stream.of(
                                        "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
                                .map(name -> Path.of(folder, name)))
                        .filter(Files::isExecutable)
                        .findFirst());
        Playwright playwright = Playwright.create(new Playwright.CreateOptions()
                .setEnv(installed.isPresent() ? Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1") : Map.of()));
        Runtime.getRuntime().addShutdownHook(new Thread(playwright::close));
        BrowserType.LaunchOptions options = new BrowserType.LaunchOptions();
        installed.ifPresent(options::setExecutablePath);
        return playwright.chromium().launch(options);
    }

    /** A window with cookies of its own. Earlier ones are closed, so that their live pages stop asking. */
    public static Page newPage(boolean scripts, String locale, String zone) {
        BROWSER.contexts().forEach(BrowserContext::close);
        return BROWSER.newContext(new Browser.NewContextOptions()
                        .setJavaScriptEnabled(scripts)
                        .setLocale(locale)
                        .setTimezoneId(zone)
                        .setViewportSize(WIDE, 800))
                .newPage();
    }

    /** Holds a page against axe, and sees that it fits a phone. With -Dscreenshots it leaves pictures in target/screenshots. */
    public static void inspect(Page page, String name) {
        page.waitForLoadState();
        checkAccessibility(page, name);
        for (int width : List.of(NARROW, WIDE)) {
            page.setViewportSize(width, 800);
            if (Boolean.getBoolean("screenshots")) {
                page.screenshot(new Page.ScreenshotOptions()
                        .setFullPage(true)
                        .setPath(Path.of("target", "screenshots", name + "-" + width + ".png")));
            }
            assertThat((Integer) page.evaluate("document.documentElement.scrollWidth"))
                    .as("the width of %s", name)
                    .isLessThanOrEqualTo(width);
        }
    }

    /** AxeBuilder would open a second page for each check, and describe all that passes too. */
    public static void checkAccessibility(Page page, String name) {
        if (page.evaluate("typeof axe").equals("undefined")) {
            page.evaluate(AXE);
        }
        assertThat(
                        (List<?>)
                                page.evaluate(
                                        "async () => (await axe.run({resultTypes: ['violations']})).violations.map(rule => rule.id + ' ' + rule.nodes[0].html)"))
                .as(name)
                .isEmpty();
    }
}
