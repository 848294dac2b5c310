package dev.lastro.text.extraction.markup;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** An element with local names alone, since writers choose their own prefixes. Its content is elements and strings. */
public final class XmlElement {

    private final String name;
    private final @Nullable XmlElement parent;
    private final Map<String, String> attributes;
    private final List<Object> content = new ArrayList<>();

    private XmlElement(String name, @Nullable XmlElement parent, Map<String, String> attributes) {
        this.name = name;
        this.parent = parent;
        this.attributes = attributes;
    }

    /** What a missing element reads as. */
    public static XmlElement none() {
        return new XmlElement("", null, Map.of());
    }

    public static XmlElement parse(InputStream xml) throws IOException {
        return parse(xml, element -> false);
    }

    /**
     * Reads and closes the stream, and returns a parent of its root.
     *
     * @param consumes gets each element as it ends. What it takes is not kept, so a large file needs little memory
     */
    public static XmlElement parse(InputStream xml, Predicate<XmlElement> consumes) throws IOException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty("jdk.xml.maxElementDepth", 1_000);
        // With no DTD there are only the five built-in entities, which the JDK would count against these limits.
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
        try (xml) {
            XMLStreamReader events = factory.createXMLStreamReader(xml);
            XmlElement open = none();
            while (events.hasNext()) {
                events.next();
                if (events.isStartElement()) {
                    open = new XmlElement(events.getLocalName(), open, attributesOf(events));
                } else if (events.isCharacters()) {
                    open.content.add(events.getText());
                } else if (events.isEndElement()) {
                    XmlElement ended = open;
                    open = ended.parent();
                    if (!consumes.test(ended)) {
                        open.content.add(ended);
                    }
                }
            }
            return open;
        } catch (XMLStreamException e) {
            throw new IOException(requireNonNullElse(e.getNestedException(), e));
        }
    }

    public String name() {
        return name;
    }

    public boolean is(String other) {
        return name.equals(other);
    }

    public boolean exists() {
        return !name.isEmpty();
    }

    public XmlElement parent() {
        return parent == null ? none() : parent;
    }

    /** Empty if it has none. */
    public String attribute(String attribute) {
        return attributes.getOrDefault(attribute, "");
    }

    public int number(String attribute, int otherwise) {
        return NumberUtils.toInt(attribute(attribute), otherwise);
    }

    public List<Object> content() {
        return content;
    }

    public Stream<XmlElement> children() {
        return content.stream().filter(XmlElement.class::isInstance).map(XmlElement.class::cast);
    }

    public XmlElement child(String child) {
        for (Object item : content) {
            if (item instanceof XmlElement element && element.is(child)) {
                return element;
            }
        }
        return none();
    }

    /** The outermost elements of this name below it. */
    public Stream<XmlElement> find(String descendant) {
        return children().flatMap(child -> child.is(descendant) ? Stream.of(child) : child.find(descendant));
    }

    public XmlElement first(String descendant) {
        return find(descendant).findFirst().orElseGet(XmlElement::none);
    }

    public String text() {
        return content.stream()
                .map(item -> item instanceof XmlElement element ? element.text() : item.toString())
                .collect(Collectors.joining());
    }

    private static Map<String, String> attributesOf(XMLStreamReader events) {
        Map<String, String> attributes = HashMap.newHashMap(events.getAttributeCount());
        for (int i = 0; i < events.getAttributeCount(); i++) {
            attributes.putIfAbsent(events.getAttributeLocalName(i), events.getAttributeValue(i));
        }
        return attributes;
    }
}
