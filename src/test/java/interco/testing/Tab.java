package interco.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.SelectOption;
import java.util.ArrayList;
import java.util.List;

/** A person at the browser, who finds things by the words on the page. */
public final class Tab {
    private final World world;
    private final Page page;
    private final List<String> complaints = new ArrayList<>();

    public Tab(World world, boolean scripts) {
        this(world, scripts, "en-US", "UTC");
    }

    public Tab(World world, boolean scripts, String locale, String zone) {
        this.world = world;
        page = Chromium.newPage(scripts, locale, zone);
        page.onPageError(complaints::add);
        page.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                complaints.add(message.text());
            }
        });
    }

    /** A new admin of a company, on its dashboard. */
    public static Tab admin(TestCompany company, boolean scripts) {
        return new Tab(company.world(), scripts).join(company, "admin");
    }

    /** As a newcomer. */
    public Tab join(TestCompany company, String role) {
        return go(Visitor.invitation(company, role))
                .fill("Your name", "Test Person")
                .fill("E-mail address", (role.equals("admin") ? "" : role + ".") + company.code() + "@example.com")
                .fill("Password", Visitor.PASSWORD)
                .press("Create an account and join");
    }

    public Page page() {
        return page;
    }

    public Tab go(String path) {
        page.navigate(world.url() + path);
        return this;
    }

    public Locator field(String label) {
        return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true))
                .first();
    }

    public Tab fill(String label, String value) {
        field(label).fill(value);
        return this;
    }

    public Tab choose(String label, String option) {
        field(label).selectOption(new SelectOption().setLabel(option));
        return this;
    }

    /** Ticks the box or radio button whose label has these words. */
    public Tab tick(String words) {
        page.locator("label.choice:visible", new Page.LocatorOptions().setHasText(words))
                .first()
                .locator("input")
                .check();
        return this;
    }

    public Tab press(String button) {
        return click(page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(button).setExact(true)));
    }

    public Tab follow(String link) {
        return click(page.getByRole(
                AriaRole.LINK, new Page.GetByRoleOptions().setName(link).setExact(true)));
    }

    public Tab unfold(String words) {
        return click(page.locator("summary", new Page.LocatorOptions().setHasText(words)));
    }

    private Tab click(Locator target) {
        target.first().click();
        page.waitForLoadState();
        return this;
    }

    public Tab switchTo(String company) {
        return unfold("Company:").follow(company);
    }

    public Tab sees(String text) {
        PlaywrightAssertions.assertThat(page.locator("main"))
                .containsText(text, new LocatorAssertions.ContainsTextOptions().setTimeout(30_000));
        return this;
    }

    public Tab inspect(String name) {
        Chromium.inspect(page, name);
        assertThat(complaints).isEmpty();
        return this;
    }
}
