package interco.web.company;

import static java.util.Objects.requireNonNull;

import interco.monitor.Topology;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The map's geometry: companies on an ellipse, which suits rings and meshes as well as hubs, and a bowed arrow per link. */
public record Drawing(Topology topology, int width, int height, List<Box> boxes, List<Arrow> arrows) {
    public static final int BOX_WIDTH = 150;
    public static final int BOX_HEIGHT = 44;
    private static final int LONGEST_NAME = 18;
    private static final int BOW = 46;
    private static final int MOST_BOWS = 60;
    private static final int STEPS = 200;
    private static final int CLEARANCE = 6;

    public record Box(Topology.Node node, String label, int x, int y) {}

    public record Arrow(Topology.Link link, String label, String path, String head, int labelX, int labelY) {}

    private record Point(double x, double y) {
        @Override
        public String toString() {
            return Math.round(x) + "," + Math.round(y);
        }
    }

    static Drawing of(Topology topology) {
        int count = topology.nodes().size();
        int radiusX = Math.max(380, count * 50);
        int radiusY = count <= 2 ? 60 + 20 * topology.links().size() : Math.max(250, count * 32);
        Map<Topology.Node, Point> centres = new LinkedHashMap<>();
        for (Topology.Node node : topology.nodes()) {
            double angle = Math.PI + 2 * Math.PI * centres.size() / count;
            centres.put(
                    node,
                    new Point(
                            radiusX + BOX_WIDTH + radiusX * Math.cos(angle),
                            radiusY + BOX_HEIGHT + radiusY * Math.sin(angle)));
        }
        Map<List<Topology.Node>, Integer> drawn = new HashMap<>();
        return new Drawing(
                topology,
                2 * (radiusX + BOX_WIDTH),
                2 * (radiusY + BOX_HEIGHT),
                centres.entrySet().stream()
                        .map(entry ->
                                new Box(entry.getKey(), shorten(entry.getKey().name()), (int) entry.getValue().x, (int)
                                        entry.getValue().y))
                        .toList(),
                topology.links().stream()
                        .map(link -> arrow(
                                link,
                                requireNonNull(centres.get(link.publisher())),
                                requireNonNull(centres.get(link.subscriber())),
                                drawn.merge(List.of(link.publisher(), link.subscriber()), 1, Integer::sum),
                                centres.values()))
                        .toList());
    }

    /** Each arrow bows to its own left, so those between the same two companies keep apart, whichever way they go. One that would pass a box bows another way. */
    private static Arrow arrow(Topology.Link link, Point from, Point to, int nth, Collection<Point> boxes) {
        double length = Math.hypot(to.x - from.x, to.y - from.y);
        List<Point> controls = IntStream.range(0, MOST_BOWS)
                .mapToDouble(i -> BOW * (i % 2 == 0 ? i + 1.0 : -i) / length)
                .mapToObj(bow -> new Point(
                        (from.x + to.x) / 2 + (to.y - from.y) * bow, (from.y + to.y) / 2 - (to.x - from.x) * bow))
                .toList();
        Point control = controls.stream()
                .filter(bent -> boxes.stream()
                        .noneMatch(box -> !box.equals(from) && !box.equals(to) && passes(from, bent, to, box)))
                .filter(bent -> Math.min(along(from, bent, to, .5).x, along(from, bent, to, .5).y) > BOX_HEIGHT / 2.0)
                .skip(nth - 1L)
                .findFirst()
                .orElse(controls.get(0));
        Point start = edge(from, control);
        Point end = edge(to, control);
        double angle = Math.atan2(end.y - control.y, end.x - control.x);
        String head = end + " " + new Point(end.x - 11 * Math.cos(angle - .4), end.y - 11 * Math.sin(angle - .4)) + " "
                + new Point(end.x - 11 * Math.cos(angle + .4), end.y - 11 * Math.sin(angle + .4));
        // Off the middle, where the diagonals cross.
        Point label = along(start, control, end, .7);
        return new Arrow(
                link, shorten(link.topic()), "M" + start + " Q" + control + " " + end, head, (int) label.x, (int)
                        label.y);
    }

    private static Point along(Point start, Point control, Point end, double t) {
        return new Point(
                (1 - t) * (1 - t) * start.x + 2 * t * (1 - t) * control.x + t * t * end.x,
                (1 - t) * (1 - t) * start.y + 2 * t * (1 - t) * control.y + t * t * end.y);
    }

    private static boolean passes(Point from, Point control, Point to, Point box) {
        return IntStream.range(0, STEPS)
                .mapToObj(step -> along(edge(from, control), control, edge(to, control), (double) step / STEPS))
                .anyMatch(point -> Math.abs(point.x - box.x) < BOX_WIDTH / 2.0 + CLEARANCE
                        && Math.abs(point.y - box.y) < BOX_HEIGHT / 2.0 + CLEARANCE);
    }

    /** Where a line from a box's centre leaves it. */
    private static Point edge(Point centre, Point towards) {
        double dx = towards.x - centre.x;
        double dy = towards.y - centre.y;
        double scale = 1 / Math.max(Math.abs(dx) / (BOX_WIDTH / 2.0 + 4), Math.abs(dy) / (BOX_HEIGHT / 2.0 + 4));
        return new Point(centre.x + dx * scale, centre.y + dy * scale);
    }

    private static String shorten(String name) {
        return name.codePointCount(0, name.length()) <= LONGEST_NAME
                ? name
                : name.substring(0, name.offsetByCodePoints(0, LONGEST_NAME - 1)) + "…";
    }
}
