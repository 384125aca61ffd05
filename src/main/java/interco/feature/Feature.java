package interco.feature;

import interco.api.Api;
import interco.web.Site;
import interco.work.Housekeeping;
import interco.work.Workers;

/** One part of the product. It makes its own operations, and says here what it adds to a server. */
interface Feature {
    default void jobs(Workers workers) {}

    default void pruning(Housekeeping housekeeping) {}

    void api(Api api);

    void pages(Site site);
}
