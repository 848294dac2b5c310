package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.markup.XmlElement;
import dev.lastro.text.extraction.markup.ZipPackage;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.io.FilenameUtils;

/** A part of an Office Open XML file, with the parts that it is related to. */
record OfficePart(ZipPackage zip, String name, List<XmlElement> relationships) {

    /** The document or the workbook. */
    static OfficePart main(ZipPackage zip, ExtractedDocument document) throws IOException {
        OfficePart root = named(zip, "");
        document.title()
                .fromProperties(
                        root.related("core-properties").xml().first("title").text());
        return root.related("officeDocument");
    }

    InputStream open() throws IOException {
        return zip.open(name);
    }

    XmlElement xml() throws IOException {
        return zip.xml(name);
    }

    /** An empty part if there is none. */
    OfficePart related(String type) throws IOException {
        List<OfficePart> all = allRelated(type);
        return all.isEmpty() ? new OfficePart(zip, "", List.of()) : all.getFirst();
    }

    List<OfficePart> allRelated(String type) throws IOException {
        return where(relationship -> relationship.attribute("Type").endsWith("/" + type));
    }

    List<OfficePart> withId(String id) throws IOException {
        return where(relationship -> relationship.attribute("Id").equals(id));
    }

    private List<OfficePart> where(Predicate<XmlElement> wanted) throws IOException {
        List<OfficePart> parts = new ArrayList<>();
        for (XmlElement relationship : relationships) {
            if (wanted.test(relationship)
                    && !relationship.attribute("TargetMode").equals("External")) {
                parts.add(named(zip, ZipPackage.resolve(name, relationship.attribute("Target"))));
            }
        }
        return parts;
    }

    private static OfficePart named(ZipPackage zip, String name) throws IOException {
        String listed = FilenameUtils.getPath(name) + "_rels/" + FilenameUtils.getName(name) + ".rels";
        return new OfficePart(zip, name, zip.xml(listed).find("Relationship").toList());
    }
}
