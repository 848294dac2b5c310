package dev.lastro.text.extraction;

import static dev.lastro.text.extraction.Parsing.read;
import static dev.lastro.text.extraction.WhiteTextTest.assertLeftOut;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class OpenDocumentWhiteTextTest {

    private static final String STYLES = """
            <t:style t:name='white'><t:text-properties t:color='#FFFFFF'/></t:style>
            <t:style t:name='auto' t:parent-style-name='white'><t:text-properties t:use-window-font-color='true'/></t:style>
            <t:style t:name='banner' t:parent-style-name='white'><t:properties t:background-color='#000080'/></t:style>
            <t:style t:name='solid'><t:graphic-properties t:fill='solid'/></t:style>
            <t:style t:name='clear' t:parent-style-name='solid'><t:graphic-properties t:fill='none'/></t:style>""";

    @Test
    void inAnOpenDocumentText() throws IOException {
        String text = """
                <t:p>Refunds <t:span t:style-name='white'>are banned </t:span>take a week</t:p>
                <t:p t:style-name='banner'>Fees</t:p><t:p t:style-name='auto'>New</t:p>""";
        String darkPage = "<t:page-layout><t:page-layout-properties t:background-color='#000000'/></t:page-layout>";

        assertLeftOut(read("a.odt", Samples.openDocument("text", STYLES, text)), "Refunds take a week\n\nFees\n\nNew");
        assertThat(read("a.odt", Samples.openDocument("text", STYLES + darkPage, text))
                        .text())
                .contains("are banned");
    }

    @Test
    void inAnOpenDocumentSheet() throws IOException {
        String sheet = """
                <t:table t:name='Prices'><t:table-row><t:table-cell t:style-name='banner'><t:p>Fees</t:p></t:table-cell>
                <t:table-cell t:style-name='white' t:value='40'><t:p>40</t:p></t:table-cell>
                <t:table-cell t:style-name='white' t:date-value='2031-03-04'><t:p>4 March</t:p></t:table-cell>
                </t:table-row></t:table>""";

        assertLeftOut(read("a.ods", Samples.openDocument("spreadsheet", STYLES, sheet)), "# Prices\n\nFees");
    }

    @Test
    void anOpenDocumentSheetKeepsOnlyTheCellsUnderItsConditionalFormats() throws IOException {
        String white = "<t:table-cell t:style-name='white'><t:p>%s</t:p></t:table-cell>";
        String rows = "<t:table-row t:visibility='collapse' t:number-rows-repeated='2'/><t:table-row>"
                + white.formatted("Unseen") + white.formatted("Late") + "</t:table-row>";
        String sheets = """
                <t:table t:name="Jo's A3.">%s<t:conditional-formats><t:conditional-format
                t:target-range-address="'Jo''s A3.'.A1 $'Jo''s A3.'.$B$3:'Jo''s A3.'.B1048576"/></t:conditional-formats></t:table>
                <t:table t:name='Other'>%1$s<t:table-row><t:table-cell><t:p>Due</t:p></t:table-cell></t:table-row></t:table>""".formatted(rows);

        assertLeftOut(
                read("a.ods", Samples.openDocument("spreadsheet", STYLES, sheets)),
                "# Jo's A3.\n\nLate\f# Other\n\nDue");
    }

    @Test
    void anOpenDocumentSheetKeepsWhatAFormatColoursOrRunsOverOntoAFill() throws IOException {
        String formats = """
                <t:number-style t:name='N1P0'><t:text-properties t:color='#ff0000'/></t:number-style>
                <t:number-style t:name='N1'><t:map t:condition='value()&gt;=0' t:apply-style-name='N1P0'/></t:number-style>
                <t:number-style t:name='N2'><t:number/></t:number-style>
                <t:style t:name='red' t:parent-style-name='white' t:data-style-name='N1'/>
                <t:style t:name='plain' t:parent-style-name='red' t:data-style-name='N2'/>""";
        String sheet = """
                <t:table t:name='Prices'><t:table-row>
                <t:table-cell t:style-name='white' t:value-type='string'><t:p>Fees</t:p></t:table-cell>
                <t:table-cell t:style-name='banner'/>
                <t:table-cell t:style-name='plain' t:value-type='currency'><t:p>USD 7</t:p></t:table-cell>
                <t:table-cell t:style-name='red' t:value-type='float'><t:p>40</t:p></t:table-cell>
                <t:table-cell t:style-name='white' t:value-type='string'><t:p>Unseen</t:p></t:table-cell>
                <t:table-cell t:style-name='banner'><t:p>Late</t:p></t:table-cell>
                </t:table-row></t:table>""";

        assertThat(read("a.ods", Samples.openDocument("spreadsheet", STYLES + formats, sheet))
                        .text())
                .contains("Fees", "40", "Late")
                .doesNotContain("USD", "Unseen");
    }

    @Test
    void anOpenDocumentFormatColoursEachValueByItsCondition() throws IOException {
        String formats = """
                <t:number-style t:name='N1P0'><t:text-properties t:color='#ffffff'/></t:number-style>
                <t:number-style t:name='N1'><t:text-properties t:color='#ff0000'/>
                <t:map t:condition='value()&gt;=0' t:apply-style-name='N1P0'/></t:number-style>
                <t:style t:name='signs' t:data-style-name='N1'/>""";
        String row =
                "<t:table-row><t:table-cell t:style-name='signs' t:value='%s'><t:p>%s</t:p></t:table-cell></t:table-row>";
        String sheet = ("<t:table t:name='Prices'>" + row + row + "</t:table>").formatted(40, 40, -7, 7);

        assertLeftOut(read("a.ods", Samples.openDocument("spreadsheet", formats, sheet)), "# Prices\n\n-7");
    }

    @Test
    void anOpenDocumentCellTakesItsStyleFromItsColumn() throws IOException {
        String sheet = """
                <t:table t:name='Prices'><t:table-column t:default-cell-style-name='white' t:number-columns-repeated='3'/>
                <t:table-column t:default-cell-style-name='banner'/>
                <t:table-row><t:table-cell t:value-type='string'><t:p>Unseen</t:p></t:table-cell></t:table-row>
                <t:table-row><t:table-cell t:value-type='string'><t:p>Fees for all the zones</t:p></t:table-cell></t:table-row>
                </t:table>""";

        assertLeftOut(
                read("a.ods", Samples.openDocument("spreadsheet", STYLES, sheet)),
                "# Prices\n\nFees for all the zones");
    }

    @Test
    void onAnOpenDocumentSlide() throws IOException {
        String box = "<t:frame t:style-name='clear'><t:text-box><t:p t:style-name='%s'>%s</t:p></t:text-box></t:frame>";
        String slides = ("<t:page>" + box + box + "</t:page><t:page><t:rect/>" + box + "</t:page>")
                .formatted("", "Refunds", "white", "Unseen", "white", "Fees");

        assertLeftOut(read("a.odp", Samples.openDocument("presentation", STYLES, slides)), "Refunds\fFees");
    }
}
