package dev.lastro.models.registry;

import dev.lastro.models.ModelSettings.Pooling;
import dev.lastro.models.ModelSpec;
import dev.lastro.models.ModelSpec.Inputs;
import dev.lastro.models.ModelSpec.Source;
import dev.lastro.models.ModelSpec.Source.PinnedFile;
import java.util.List;
import java.util.Map;

/** The models that need no settings. Stored vectors depend on these files, so a better model gets a new name. */
final class BuiltInModels {

    private static final int WINDOW = 512;
    private static final List<String> ENGLISH = List.of("english");

    /** In the jar. */
    static final Map<String, ModelSpec> BUNDLED = Map.of(
            "minilm", embedder(new Source.Jar("all-minilm-l6-v2-q"), Pooling.MEAN, new Inputs(256, "", "", ENGLISH)),
            "bge-small",
                    embedder(
                            new Source.Jar("bge-small-en-v1.5-q"),
                            Pooling.CLS,
                            new Inputs(
                                    WINDOW, "Represent this sentence for searching relevant passages: ", "", ENGLISH)));

    private static final Source GRANITE_MULTILINGUAL = new Source.Hub(
            "ibm-granite/granite-embedding-97m-multilingual-r2",
            "d0638e6c9b1f30388df3fd3187951b547c422883",
            null,
            List.of(
                    new PinnedFile(
                            "config.json", 1_216, "de948b0bdc6f356afad7a84b276d8dd7e7fe10fb9add1bb5e610621c28e41ebc"),
                    new PinnedFile(
                            "tokenizer.json",
                            25_301_672,
                            "4f2842d568e2724370aec203652a42ac783c7937f8347a1a2cc7506d71f1582f"),
                    new PinnedFile(
                            "model.safetensors",
                            194_889_568,
                            "f3ea88b230492811046145513710e76b4cc8c2ad49e8708da0e7247e548903be")),
            /* int8= */ false);

    private static final Source GRANITE_ENGLISH = new Source.Hub(
            "ibm-granite/granite-embedding-small-english-r2",
            "2ab6fa8ea2d674564defd37171ae19079b864b33",
            null,
            List.of(
                    new PinnedFile(
                            "config.json", 1_315, "154518e6452854eb11123ce433d165f2773437aa0f36935d2204249b2c327198"),
                    new PinnedFile(
                            "tokenizer.json",
                            3_583_228,
                            "6c8aaa9a542084f2457eab775d4eeb51f92a70c0fd9de28d5edb0ddec3c08d30"),
                    new PinnedFile(
                            "model.safetensors",
                            95_332_048,
                            "dcbfaf2ee50d358763cbc0c08e5b045ecbf6aeb02dc0e86ffb910029bf9ebb5f")),
            /* int8= */ true);

    private static final Source MMARCO = new Source.Hub(
            "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
            "1427fd652930e4ba29e8149678df786c240d8825",
            null,
            List.of(
                    new PinnedFile(
                            "config.json", 891, "cc2cfe51aa3fd759d21d21acf5dfd6994aa67a3c9210636d22e143699d336c77"),
                    new PinnedFile(
                            "tokenizer.json",
                            17_082_660,
                            "62c24cdc13d4c9952d63718d6c9fa4c287974249e16b7ade6d5a85e7bbb75626"),
                    new PinnedFile(
                            "model.safetensors",
                            470_592_698,
                            "5daeca2481a76b5976a2bdc32f0a78532b6716da4f8cd3ff59460ef8d2f359b4")),
            /* int8= */ true);

    private static final Source MDEBERTA = new Source.Hub(
            "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
            "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
            null,
            List.of(
                    new PinnedFile(
                            "config.json", 1_093, "bc7b85f164a17c1b007d87fb99d3676f4a4d2e6511d2288dd3f5334dc0f34e6b"),
                    new PinnedFile(
                            "tokenizer.json",
                            16_316_151,
                            "e23095eb61ba944c7be3a5d3e8ec19e37ce7ced0daa03550bde03e83c21b3f8a"),
                    new PinnedFile(
                            "model.safetensors",
                            557_652_046,
                            "7c8e29f1115986d032e92b0fbaa0bdef1062a46f658b08705f237c05014a8541")),
            /* int8= */ false);

    /** Fetched on first use. */
    static final Map<String, ModelSpec> PRESETS = Map.of(
            "multilingual",
            embedder(GRANITE_MULTILINGUAL, Pooling.CLS, new Inputs(WINDOW, "", "", null)),
            "granite-english",
            embedder(GRANITE_ENGLISH, Pooling.CLS, new Inputs(WINDOW, "", "", ENGLISH)),
            "reranker",
            new ModelSpec.OnnxReranker(MMARCO, WINDOW, ModelSpec.Prices.NONE),
            "entailment",
            new ModelSpec.OnnxEntailer(MDEBERTA, WINDOW, ModelSpec.Prices.NONE));

    private BuiltInModels() {}

    private static ModelSpec embedder(Source source, Pooling pooling, Inputs inputs) {
        return new ModelSpec.OnnxEmbedder(source, pooling, inputs, ModelSpec.Prices.NONE);
    }
}
