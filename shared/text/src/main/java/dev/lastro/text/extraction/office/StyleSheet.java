package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.markup.XmlElement;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Styles by their names, each of which may build on another. */
final class StyleSheet {

    /** Ends a chain that leads in a circle. */
    private static final int LONGEST_CHAIN = 20;

    private final Map<String, XmlElement> byName = new HashMap<>();
    private final Function<XmlElement, String> nameOfParent;

    StyleSheet(Function<XmlElement, String> nameOfParent) {
        this.nameOfParent = nameOfParent;
    }

    void add(String name, XmlElement style) {
        byName.put(name, style);
    }

    XmlElement get(String name) {
        return byName.getOrDefault(name, XmlElement.none());
    }

    /** The style, and then those that it builds on. */
    Stream<XmlElement> chain(String name) {
        return Stream.iterate(get(name), XmlElement::exists, style -> get(nameOfParent.apply(style)))
                .limit(LONGEST_CHAIN);
    }
}
