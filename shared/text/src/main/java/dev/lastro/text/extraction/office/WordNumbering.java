package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.document.Block;
import dev.lastro.text.extraction.document.ListNumber;
import dev.lastro.text.extraction.markup.XmlElement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Counts the items of a Word file's lists, whose numbers are not in its text. */
final class WordNumbering {

    private static final Pattern PLACE = Pattern.compile("%([1-9])");
    private static final int LEVELS = 9;

    private final Map<String, XmlElement> lists = new HashMap<>();
    private final Map<String, XmlElement> definitions = new HashMap<>();

    /** By definition, which lists share unless one restarts. Each level has how many items it has had. */
    private final Map<String, int[]> counts = new HashMap<>();

    private final Set<String> begun = new HashSet<>();

    WordNumbering(XmlElement numbering) {
        numbering.find("num").forEach(list -> lists.put(list.attribute("numId"), list));
        numbering
                .find("abstractNum")
                .forEach(definition -> definitions.put(definition.attribute("abstractNumId"), definition));
    }

    /** The next item's marker; empty if it has none. */
    String next(String listId, int level) {
        XmlElement list = lists.get(listId);
        if (list == null || level < 0 || level >= LEVELS) {
            return "";
        }
        int[] count = counts.computeIfAbsent(list.child("abstractNumId").attribute("val"), any -> new int[LEVELS]);
        if (begun.add(listId + ":" + level)
                && atLevel(list, "lvlOverride", level).child("startOverride").exists()) {
            count[level] = 0;
        }
        count[level]++;
        Arrays.fill(count, level + 1, LEVELS, 0);
        XmlElement format = formatOf(list, level);
        return switch (format.child("numFmt").attribute("val")) {
            case "none" -> "";
            case "bullet" ->
                Block.ListItem.BULLET + boxOf(format.child("lvlText").attribute("val"));
            default ->
                format.exists()
                        ? PLACE.matcher(format.child("lvlText").attribute("val"))
                                .replaceAll(place -> numberAt(list, Integer.parseInt(place.group(1)) - 1, count))
                        : Block.ListItem.BULLET;
        };
    }

    /** A task's box says whether it is done. */
    private static String boxOf(String bullet) {
        return bullet.matches("[☐☑☒]") ? " " + bullet : "";
    }

    private String numberAt(XmlElement list, int level, int[] count) {
        XmlElement format = formatOf(list, level);
        int start = atLevel(list, "lvlOverride", level)
                .child("startOverride")
                .number("val", format.child("start").number("val", 1));
        count[level] = Math.max(1, count[level]);
        return ListNumber.named(format.child("numFmt").attribute("val")).format(start + count[level] - 1);
    }

    private XmlElement formatOf(XmlElement list, int level) {
        XmlElement own = atLevel(list, "lvlOverride", level).child("lvl");
        XmlElement definition =
                definitions.getOrDefault(list.child("abstractNumId").attribute("val"), XmlElement.none());
        return own.exists() ? own : atLevel(definition, "lvl", level);
    }

    private static XmlElement atLevel(XmlElement parent, String name, int level) {
        return parent.children()
                .filter(child -> child.is(name) && child.number("ilvl", -1) == level)
                .findFirst()
                .orElseGet(XmlElement::none);
    }
}
