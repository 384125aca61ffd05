package interco.data.write;

import interco.base.Fault;
import interco.data.log.Revision;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where an {@link Editing} puts its revisions. */
interface Store {
    /** Tells which records can't follow a rename. */
    List<Fault> put(List<Revision> revisions);

    /** Null while nothing is stored. */
    @Nullable
    String changeSet();
}
