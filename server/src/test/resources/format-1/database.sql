
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE EXTENSION IF NOT EXISTS btree_gin WITH SCHEMA public;

CREATE EXTENSION IF NOT EXISTS vector WITH SCHEMA public;

CREATE FUNCTION public.release_spooled_file() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    delete from spooled_files where id = old.spool_id and not exists (select from letters where spool_id = old.spool_id);
    return null;
end
$$;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE UNLOGGED TABLE public.answer_leases (
    key text NOT NULL,
    until timestamp with time zone NOT NULL
);

CREATE TABLE public.api_keys (
    id text NOT NULL,
    secret_sha256 text NOT NULL,
    name text,
    tenant text NOT NULL,
    roles text[] NOT NULL,
    groups text[],
    rate_limit integer,
    created_at timestamp with time zone NOT NULL,
    revoked_at timestamp with time zone
);

CREATE TABLE public.awaited_generations (
    generation_id integer NOT NULL,
    until timestamp with time zone NOT NULL
);

CREATE TABLE public.cached_answers (
    key text NOT NULL,
    collection_id integer NOT NULL,
    tenant text NOT NULL,
    document_keys bigint[] NOT NULL,
    reply jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    context text,
    question text,
    embedding public.halfvec
);

CREATE TABLE public.catalog_entries (
    collection_id integer NOT NULL,
    document_id text NOT NULL COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    source text,
    title text,
    metadata jsonb NOT NULL
);

CREATE TABLE public.catalog_sources (
    collection_id integer NOT NULL,
    name text NOT NULL,
    url_template text,
    language text,
    metadata jsonb NOT NULL
);

CREATE TABLE public.collections (
    id integer NOT NULL,
    name text NOT NULL,
    language text NOT NULL,
    active_generation_id integer,
    previous_generation_id integer,
    search_cache_seconds integer NOT NULL,
    revision integer NOT NULL,
    redacted_kinds text[] NOT NULL,
    exempt_fields text[] NOT NULL,
    catalog_revision integer NOT NULL,
    settings_revision integer NOT NULL
);

ALTER TABLE public.collections ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.collections_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.costs (
    day date NOT NULL,
    kind text NOT NULL,
    tenant text NOT NULL,
    collection text NOT NULL,
    model text NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    cost numeric NOT NULL,
    saved_tokens bigint NOT NULL,
    saved_cost numeric NOT NULL,
    CONSTRAINT costs_kind_check CHECK ((kind = ANY (ARRAY['query'::text, 'indexing'::text])))
)
WITH (fillfactor='70');

CREATE TABLE public.debts (
    generation_id integer NOT NULL,
    document_key bigint NOT NULL,
    due_at timestamp with time zone DEFAULT now() NOT NULL,
    swept boolean DEFAULT false NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    error text
);

CREATE TABLE public.document_texts (
    document_key bigint NOT NULL,
    title text,
    file_title text,
    url text,
    metadata jsonb NOT NULL,
    text text NOT NULL
);

CREATE TABLE public.documents (
    key bigint NOT NULL,
    collection_id integer NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    version bigint,
    version_kind text,
    fingerprint text,
    settings_revision integer,
    content_sha256 text,
    title text,
    url text,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    groups text[],
    language text,
    source text,
    redactions jsonb DEFAULT '{}'::jsonb NOT NULL,
    withheld_version bigint DEFAULT 0 NOT NULL,
    pending_version bigint,
    pending_kind text,
    pending_error text,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT documents_pending_kind_check CHECK ((pending_kind = ANY (ARRAY['NUMBERED'::text, 'CLOCK'::text]))),
    CONSTRAINT documents_version_kind_check CHECK ((version_kind = ANY (ARRAY['NUMBERED'::text, 'CLOCK'::text])))
)
WITH (fillfactor='80');

ALTER TABLE public.documents ALTER COLUMN key ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.documents_key_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);

CREATE TABLE public.gate_verdicts (
    generation_id integer NOT NULL,
    verdict jsonb NOT NULL
);

CREATE TABLE public.generation_languages (
    generation_id integer NOT NULL,
    language text NOT NULL
);

CREATE TABLE public.generations (
    id integer NOT NULL,
    collection_id integer NOT NULL,
    model text NOT NULL,
    max_tokens integer NOT NULL,
    model_identity text,
    probe real[],
    built boolean NOT NULL,
    dropping boolean NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE public.generations ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.generations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.golden_sets (
    collection_id integer NOT NULL,
    golden jsonb NOT NULL
);

CREATE TABLE public.lanes (
    name text NOT NULL,
    paused boolean DEFAULT false NOT NULL,
    caught_up_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.letter_events (
    id bigint NOT NULL,
    letter_id bigint NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    event text NOT NULL,
    code text,
    reason text,
    key_id text,
    CONSTRAINT letter_events_event_check CHECK ((event = ANY (ARRAY['failed'::text, 'replayed'::text, 'discarded'::text, 'downloaded'::text])))
);

ALTER TABLE public.letter_events ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.letter_events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.letters (
    id bigint NOT NULL,
    body_sha256 text NOT NULL,
    dead boolean NOT NULL,
    lane text NOT NULL,
    sent_at timestamp with time zone NOT NULL,
    traceparent text,
    collection text,
    tenant text COLLATE pg_catalog."C",
    document_id text COLLATE pg_catalog."C",
    version bigint,
    version_kind text,
    fingerprint text,
    write_id uuid,
    groups text[],
    withholds boolean NOT NULL,
    stage text NOT NULL,
    code text NOT NULL,
    reason text NOT NULL,
    preview text,
    attempts integer NOT NULL,
    first_failed_at timestamp with time zone DEFAULT now() NOT NULL,
    last_failed_at timestamp with time zone DEFAULT now() NOT NULL,
    waits_for_model boolean NOT NULL,
    replayed boolean DEFAULT false NOT NULL,
    crashes integer NOT NULL,
    leased_by text,
    spool_id uuid,
    size integer NOT NULL,
    body bytea
);

ALTER TABLE public.letters ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.letters_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.model_budgets (
    model text NOT NULL,
    held_until timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    reserved_until timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL
);

CREATE TABLE public.passages (
    generation_id integer NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    id bigint NOT NULL,
    document_key bigint NOT NULL,
    hash uuid NOT NULL,
    start_point integer NOT NULL,
    end_point integer NOT NULL,
    page integer,
    heading text,
    tokens integer NOT NULL,
    language text NOT NULL,
    words integer NOT NULL,
    embedding public.halfvec NOT NULL,
    lexemes tsvector NOT NULL,
    text text NOT NULL
)
PARTITION BY LIST (generation_id);

CREATE TABLE public.passages_1 (
    generation_id integer CONSTRAINT passages_generation_id_not_null NOT NULL,
    tenant text CONSTRAINT passages_tenant_not_null NOT NULL COLLATE pg_catalog."C",
    id bigint DEFAULT NULL CONSTRAINT passages_id_not_null NOT NULL,
    document_key bigint CONSTRAINT passages_document_key_not_null NOT NULL,
    hash uuid CONSTRAINT passages_hash_not_null NOT NULL,
    start_point integer CONSTRAINT passages_start_point_not_null NOT NULL,
    end_point integer CONSTRAINT passages_end_point_not_null NOT NULL,
    page integer,
    heading text,
    tokens integer CONSTRAINT passages_tokens_not_null NOT NULL,
    language text CONSTRAINT passages_language_not_null NOT NULL,
    words integer CONSTRAINT passages_words_not_null NOT NULL,
    embedding public.halfvec CONSTRAINT passages_embedding_not_null NOT NULL,
    lexemes tsvector CONSTRAINT passages_lexemes_not_null NOT NULL,
    text text CONSTRAINT passages_text_not_null NOT NULL
)
WITH (toast_tuple_target='8160');

CREATE TABLE public.passages_2 (
    generation_id integer CONSTRAINT passages_generation_id_not_null NOT NULL,
    tenant text CONSTRAINT passages_tenant_not_null NOT NULL COLLATE pg_catalog."C",
    id bigint DEFAULT NULL CONSTRAINT passages_id_not_null NOT NULL,
    document_key bigint CONSTRAINT passages_document_key_not_null NOT NULL,
    hash uuid CONSTRAINT passages_hash_not_null NOT NULL,
    start_point integer CONSTRAINT passages_start_point_not_null NOT NULL,
    end_point integer CONSTRAINT passages_end_point_not_null NOT NULL,
    page integer,
    heading text,
    tokens integer CONSTRAINT passages_tokens_not_null NOT NULL,
    language text CONSTRAINT passages_language_not_null NOT NULL,
    words integer CONSTRAINT passages_words_not_null NOT NULL,
    embedding public.halfvec CONSTRAINT passages_embedding_not_null NOT NULL,
    lexemes tsvector CONSTRAINT passages_lexemes_not_null NOT NULL,
    text text CONSTRAINT passages_text_not_null NOT NULL
)
WITH (toast_tuple_target='8160');

CREATE TABLE public.passages_3 (
    generation_id integer CONSTRAINT passages_generation_id_not_null NOT NULL,
    tenant text CONSTRAINT passages_tenant_not_null NOT NULL COLLATE pg_catalog."C",
    id bigint DEFAULT NULL CONSTRAINT passages_id_not_null NOT NULL,
    document_key bigint CONSTRAINT passages_document_key_not_null NOT NULL,
    hash uuid CONSTRAINT passages_hash_not_null NOT NULL,
    start_point integer CONSTRAINT passages_start_point_not_null NOT NULL,
    end_point integer CONSTRAINT passages_end_point_not_null NOT NULL,
    page integer,
    heading text,
    tokens integer CONSTRAINT passages_tokens_not_null NOT NULL,
    language text CONSTRAINT passages_language_not_null NOT NULL,
    words integer CONSTRAINT passages_words_not_null NOT NULL,
    embedding public.halfvec CONSTRAINT passages_embedding_not_null NOT NULL,
    lexemes tsvector CONSTRAINT passages_lexemes_not_null NOT NULL,
    text text CONSTRAINT passages_text_not_null NOT NULL
)
WITH (toast_tuple_target='8160');

CREATE SEQUENCE public.passages_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.passages_id_seq OWNED BY public.passages.id;

CREATE TABLE public.receipts (
    write_id uuid NOT NULL,
    collection_id integer NOT NULL,
    tenant text NOT NULL,
    document_id text NOT NULL,
    version bigint NOT NULL,
    outcome text NOT NULL,
    error_code text,
    error_message text,
    passages integer DEFAULT 0 NOT NULL,
    embedded integer DEFAULT 0 NOT NULL,
    reused integer DEFAULT 0 NOT NULL,
    tokens bigint DEFAULT 0 NOT NULL,
    saved_tokens bigint DEFAULT 0 NOT NULL,
    cost numeric DEFAULT 0 NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.semantic_thresholds (
    collection_id integer NOT NULL,
    model_identity text NOT NULL,
    threshold double precision NOT NULL,
    measured_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.spooled_chunks (
    file_id uuid NOT NULL,
    start integer NOT NULL,
    bytes bytea NOT NULL
);
ALTER TABLE ONLY public.spooled_chunks ALTER COLUMN bytes SET STORAGE EXTERNAL;

CREATE TABLE public.spooled_files (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    collection text NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    document_id text NOT NULL COLLATE pg_catalog."C",
    version bigint,
    version_kind text,
    size bigint NOT NULL,
    touched_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.sweeps (
    generation_id integer NOT NULL,
    after_key bigint NOT NULL
);

CREATE TABLE public.traces (
    number bigint NOT NULL,
    id text NOT NULL,
    at timestamp with time zone NOT NULL,
    kind text NOT NULL,
    tenant text NOT NULL,
    collection text NOT NULL,
    status text NOT NULL,
    cache text NOT NULL,
    detail jsonb NOT NULL
);

ALTER TABLE public.traces ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.traces_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.workers (
    id text NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    seen_at timestamp with time zone DEFAULT now() NOT NULL,
    report jsonb NOT NULL
);

ALTER TABLE ONLY public.passages ATTACH PARTITION public.passages_1 FOR VALUES IN (1);

ALTER TABLE ONLY public.passages ATTACH PARTITION public.passages_2 FOR VALUES IN (2);

ALTER TABLE ONLY public.passages ATTACH PARTITION public.passages_3 FOR VALUES IN (3);

ALTER TABLE ONLY public.passages ALTER COLUMN id SET DEFAULT nextval('public.passages_id_seq'::regclass);

INSERT INTO public.api_keys VALUES ('key_5098fd8a4ae68f19', '18ec313f69eb5179e3eaac29f7f927ffdeca1b9ed9c789efb62bfa2f2b465869', 'backend', 'acme', '{write,read}', NULL, NULL, '2026-12-29 17:35:06.709081+00', NULL);
INSERT INTO public.api_keys VALUES ('key_d0c85f0bf68aef7d', '61cf7011576089273b7300c76b60da978350e5f7f05329125f89d2ca75c0aeac', 'hr', 'acme', '{read}', '{hr}', NULL, '2026-12-29 17:35:06.766213+00', NULL);
INSERT INTO public.api_keys VALUES ('key_7738335c016c1864', '9f805422da6c1f83b34b4f2558df867ccf16f87692c36e6227e767c9662ea11d', 'revoked', 'acme', '{read}', NULL, NULL, '2026-12-29 17:35:06.780369+00', '2026-12-29 17:35:06.802444+00');

INSERT INTO public.cached_answers VALUES ('175128be7751e79a107d9dab20242d364d89a43cbdf3e1f3217f4a08dcea9f28', 1, 'acme', '{1}', '{"cited": [1], "answer": "It lasts 12 months [1].", "tokens": [{"input": 116, "model": "chat", "output": 5}], "evidence": ["1308650aea438da6305b99e8410c4ecb63a9ca0108ddfd1a47107f9aa9fa4775"]}', '2026-12-29 17:35:11.382589+00', NULL, NULL, NULL);

INSERT INTO public.catalog_entries VALUES (1, 'warranty', '*', 'wiki', 'Warranty', '{"year": 2024}');

INSERT INTO public.catalog_sources VALUES (1, 'wiki', 'https://wiki.example.org/{id}', NULL, '{}');

INSERT INTO public.collections OVERRIDING SYSTEM VALUE VALUES (1, 'default', 'auto', 1, NULL, 0, 2, '{email,iban,cnpj,cpf,card,ssn,birth_date,phone}', '{}', 1, 1);
INSERT INTO public.collections OVERRIDING SYSTEM VALUE VALUES (2, 'support', 'auto', 3, 2, 0, 5, '{email,iban,cnpj,cpf,card,ssn,birth_date,phone}', '{}', 0, 1);

INSERT INTO public.costs VALUES ('2026-12-29', 'indexing', 'acme', 'default', 'minilm', 95, 0, 0, 0, 0);
INSERT INTO public.costs VALUES ('2026-12-29', 'query', 'acme', 'default', 'chat', 116, 5, 0, 0, 0);
INSERT INTO public.costs VALUES ('2026-12-29', 'query', 'acme', 'default', 'minilm', 10, 0, 0, 0, 0);
INSERT INTO public.costs VALUES ('2026-12-29', 'indexing', 'acme', 'support', 'mock', 18, 0, 0, 0, 0);

INSERT INTO public.document_texts VALUES (1, NULL, NULL, NULL, '{}', 'The warranty of a bicycle lasts 12 months from delivery.');
INSERT INTO public.document_texts VALUES (3, 'Trocas', NULL, NULL, '{}', 'As trocas são aceitas em até trinta dias após a entrega. Escreva para [EMAIL].');
INSERT INTO public.document_texts VALUES (5, NULL, NULL, NULL, '{}', 'Salaries are reviewed every March.');
INSERT INTO public.document_texts VALUES (15, NULL, 'Opening hours', NULL, '{}', 'The workshop opens on Saturdays.');
INSERT INTO public.document_texts VALUES (19, NULL, NULL, NULL, '{}', 'Walruses are rented by the hour.');
INSERT INTO public.document_texts VALUES (24, NULL, NULL, NULL, '{}', 'Penguins are rented by the day.');
INSERT INTO public.document_texts VALUES (29, NULL, NULL, NULL, '{}', 'Bonuses are paid in December.');
INSERT INTO public.document_texts VALUES (34, NULL, NULL, NULL, '{}', 'The night rota changes on Mondays.');

INSERT INTO public.documents OVERRIDING SYSTEM VALUE VALUES (1, 1, 'acme', 'warranty', 3, 'NUMBERED', 'dcbfd4ee6a741c220f1929d0dc6ac95506a24356198b982abfe04a447cb8aa09', 1, 'c619872763b64420791cf04107fdaeac6a8a00c481f91554a2995482ea24af2e', 'Warranty', 'https://wiki.example.org/warranty', '{"year": 2024}', NULL, NULL, NULL, '{}', 0, NULL, 'NUMBERED', NULL, '2026-12-29 17:35:08.652036+00');
INSERT INTO public.documents OVERRIDING SYSTEM VALUE VALUES (3, 1, 'acme', 'trocas', 1798565708792940, 'CLOCK', '5d8b758f5d1ee8f3e5b0db6c9a2f85c49f296dcbd4ad0d74d8ce44415992df68', 1, '1a01f9a17d1b442870f2a7c02ff9db4e73e37ffb51f0de1a64147237851224b8', 'Trocas', NULL, '{}', NULL, 'pt-BR', NULL, '{"email": 1}', 0, NULL, 'CLOCK', NULL, '2026-12-29 17:35:08.836257+00');
INSERT INTO public.documents OVERRIDING SYSTEM VALUE VALUES (5, 1, 'acme', 'salaries', 1, 'NUMBERED', '288cde1b533994ddfd4d05d8288e072620f52bfeb9d2c55b2dcbc7999d66985b', 1, 'ab2df50a87d0ba098f21c2bc6acfaadfda4cbbb164468dc26fd6408fd018d133', NULL, NULL, '{}', '{hr}', NULL, NULL, '{}', 0, NULL, 'NUMBERED', NULL, '2026-12-29 17:35:08.893431+00');
INSERT INTO public.documents OVERRIDING SYSTEM VALUE VALUES (7, 1, 'acme', 'retired', 2, 'NUMBERED', NULL, 1, NULL, NULL, NULL, '{}', NULL, NULL, NULL, '{}', 0, NULL, 'NUMBERED', NULL, '2026-12-29 17:35:09.013192+00');
INSERT INTO public.documents OVERRIDING SYSTEM VALUE VALUES (11, 1, 'acme', 'retired-by-clock', 1798565709119089, 'CLOCK', NULL, 1, NULL, NULL, NULL, '{}', NULL, NULL, NULL, '{}', 0, NULL, 'CLOCK', NULL, '2026-12-29 17:35:09.130478+00');
INSERT INTO public.documents OVERRIDING SYSTEM VALUE VALUES (15, 1, 'acme', 'hours.html', 1798565709190038, 'CLOCK', '50ea77e7784b5c5393f483909ab6040288661ec0586f212a92bfe5ee349a32d6', 1, '66edc702c1495993b3b24a5abb4715910eee8ac7abcf0c402584c4cb3a8fb109', 'Opening hours', NULL, '{}', NULL, NULL, NULL, '{}', 0, NULL, 'CLOCK', NULL, '2026-12-29 17:35:10.590685+00');
INSERT INTO public.documents OVERRIDING SYSTEM VALUE VALUES (17, 1, 'acme', 'broken.pdf', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{}', NULL, NULL, NULL, '{}', 0, 1798565710636655, 'CLOCK', 'unreadable', '2026-12-29 17:35:10.66999+00');
INSERT INTO public.documents OVERRIDING SYSTEM VALUE VALUES (19, 1, 'acme', 'tied-delete', 3, 'NUMBERED', '4192cd13e353361ef9671aec3577318a1af525c3c571f86fab77bad2086f4a2d', 1, 'f55b4e5148a76fb69a9435371017db2f07b9749f5eee304b3debd86851882fec', NULL, NULL, '{}', NULL, NULL, NULL, '{}', 0, NULL, 'NUMBERED', NULL, '2026-12-29 17:35:10.73622+00');
INSERT INTO public.documents OVERRIDING SYSTEM VALUE VALUES (24, 1, 'acme', 'versionless-delete', 3, 'NUMBERED', '12914f71c1125d2b3a48aaa383ff722650f2a58ba8d9d7bd46473fad22c699e7', 1, '5df0210fc84758c29e58e585a0a1bd35f9a63a0ebfac95432549259be782f815', NULL, NULL, '{}', NULL, NULL, NULL, '{}', 0, 1798565710860023, 'CLOCK', 'version_kind_mismatch', '2026-12-29 17:35:10.876615+00');
INSERT INTO public.documents OVERRIDING SYSTEM VALUE VALUES (29, 1, 'acme', 'tied-restriction', 3, 'NUMBERED', 'fec109ec30fab9a7d59dc18b8e4022612aacbcf22b946f53a611ca6181578098', 1, 'f256372ce694357e28ea5d7e9dc7424ea2b91561dd40a6c429278364b1676495', NULL, NULL, '{}', NULL, NULL, NULL, '{}', 0, NULL, 'NUMBERED', NULL, '2026-12-29 17:35:10.931818+00');
INSERT INTO public.documents OVERRIDING SYSTEM VALUE VALUES (34, 2, 'acme', 'rota', 1, 'NUMBERED', '8a7d7be92c62cbdb991e0ee0e814ade06743d6e5e95afe0c7b6e442fde312c26', 1, 'acdbfeffa76985b77da02f60fe44d3599c0d6dd9b06f6e95f8b323d8437f3cc4', NULL, NULL, '{}', '{staff}', NULL, NULL, '{}', 2, 2, 'NUMBERED', NULL, '2026-12-29 17:35:14.410327+00');
INSERT INTO public.documents OVERRIDING SYSTEM VALUE VALUES (39, 1, 'acme', 'shipping', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{}', NULL, NULL, NULL, '{}', 0, 1, 'NUMBERED', NULL, '2026-12-29 17:35:16.009272+00');
INSERT INTO public.documents OVERRIDING SYSTEM VALUE VALUES (40, 1, 'acme', 'salaries-2019', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{}', NULL, NULL, NULL, '{}', 0, 1, 'NUMBERED', NULL, '2026-12-29 17:35:16.023854+00');
INSERT INTO public.documents OVERRIDING SYSTEM VALUE VALUES (41, 1, 'acme', 'frete', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{}', NULL, NULL, NULL, '{}', 0, 1798565716035612, 'CLOCK', NULL, '2026-12-29 17:35:16.046997+00');
INSERT INTO public.documents OVERRIDING SYSTEM VALUE VALUES (42, 1, 'acme', 'returns.md', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{}', '{hr}', NULL, NULL, '{}', 0, 1798565716059175, 'CLOCK', NULL, '2026-12-29 17:35:16.063058+00');

INSERT INTO public.flyway_schema_history VALUES (1, '1', 'index', 'SQL', 'V1__index.sql', -963195693, 'lastro', '2026-12-29 17:35:05.682807', 158, true);

INSERT INTO public.generation_languages VALUES (1, 'english');
INSERT INTO public.generation_languages VALUES (1, 'portuguese');
INSERT INTO public.generation_languages VALUES (2, 'english');
INSERT INTO public.generation_languages VALUES (3, 'english');

INSERT INTO public.generations OVERRIDING SYSTEM VALUE VALUES (1, 1, 'minilm', 256, 'onnx:9be21ce7cb2f63c78bed396d162077b2', '{-0.05741802,0.03912288,0.07033209,0.05562038,0.09975912,-0.020014318,0.015697453,0.04903996,-0.08001953,0.010427985,0.06368503,0.0026348077,-0.015620257,-0.0026741275,-0.10228771,0.03675722,0.044914998,-0.022489624,-0.041879773,0.021186426,0.012867813,-0.04438424,0.016699111,0.057846487,-0.03243543,0.041162424,-0.0058108508,-0.051022954,0.004536436,-0.08701411,-0.047329683,0.07200234,-0.15179248,-0.0861086,0.00021197228,0.013218907,0.012829155,0.0010386676,0.054233223,-0.032600075,-0.04425173,-0.10369775,0.0019507862,0.08148137,-0.06468928,-0.067335516,0.141309,-0.013206525,-0.019729441,0.08935412,0.032223977,-0.007091244,0.045076415,-0.0036519417,-0.0086470535,0.029730968,0.05244297,0.042025637,0.030421762,-0.048120964,0.07589051,0.040531904,-0.05171619,0.021732125,0.0126287835,0.011934751,-0.023262775,0.006984029,0.0026586782,0.0070339856,0.07959834,0.03233804,-0.019499851,-0.023028314,0.025993697,-0.00434512,-0.0020460072,-0.022904046,0.055969257,0.03365453,-0.036655076,-0.014390439,-0.014676727,0.023198793,0.011254645,-0.085244134,0.08617038,-0.006487908,-0.037959658,0.05937242,0.022370787,-0.04646422,0.024803845,0.009271463,-0.04814667,0.00069932605,-0.09354021,0.076844305,0.056844965,0.0107053295,0.020686496,0.056926657,0.009951403,0.083337754,-0.026065465,-0.022323722,-0.026069622,-0.042008955,0.048000958,-0.030181758,0.046318937,-0.037494216,-0.07324701,0.13835652,-0.026866753,-0.03900303,-0.0693611,0.015603279,-0.084808975,-0.10526765,0.11398765,0.03489826,0.09630226,0.019653803,-0.026845124,0.02481391,0.018038953,-4.390312e-33,-0.059608847,-0.008491304,-0.06712181,0.010700371,-0.001521459,-0.016910907,-0.063653365,0.035693586,-0.003683353,0.03490533,-0.05853753,0.085441105,-0.006012664,0.010449148,-0.06649309,-0.021856695,-0.008848847,0.052140385,-0.017346956,-0.056236874,0.005280165,0.0019006964,-0.0041519105,-0.18736069,0.025551213,-0.03736407,-0.0096197575,0.0071560657,-0.08333023,0.035678048,0.04874444,0.004269235,0.07785096,0.01785675,0.017168509,0.035458025,-0.06810324,-0.079113156,-0.07731855,-0.010027361,-0.05643852,0.031989284,-0.03431321,0.049657363,-0.0013723244,-0.07432805,-0.075193085,0.0034237653,-0.000197482,0.04794538,0.045912154,0.012380236,-0.06947604,0.018648574,0.09359102,0.029675068,-0.02050847,0.035079185,0.018735945,-0.023905352,-0.0045030755,0.011553309,-0.03508083,-0.0034020126,0.017086834,0.16744949,-0.025481733,0.0035136996,-0.07722354,-0.046741344,-0.04153053,0.023686605,-0.064773224,0.022770917,-0.00034222406,-0.024860086,-0.030493572,0.015508835,-0.019326298,-0.013077723,-0.0834758,-0.021915333,-0.020286143,-0.046036847,0.0017234244,-0.0010927805,-0.04458966,-0.04329993,-0.0029218888,0.03716122,0.037674647,0.029311191,0.013567852,0.029000944,-0.033274267,3.2265362e-33,-0.041434024,-0.009556565,-0.024720062,-0.0029829654,-0.012257498,0.05409412,0.034660608,-0.04056388,0.010817986,0.013914607,-0.08282843,0.025765993,-0.061901234,0.06715674,0.044066746,-0.029437361,0.06883477,0.018083183,0.04868089,-0.05106809,0.03191988,-0.0048686797,-0.088077925,0.09426084,-0.03383493,0.024771135,0.039836366,-0.10091218,0.0033270926,-0.043741323,-0.011651116,-0.008267756,-0.001622106,-0.02786107,-0.030066473,0.019698948,0.04207962,0.06037579,-0.08920344,0.031196225,0.006241595,0.022472652,0.030554349,-0.08058992,-0.13152732,-0.029526096,0.04373758,0.07283411,0.046675015,0.04525353,0.07444514,-0.028115137,0.054043237,0.02812738,-0.034375608,0.09121484,-0.012839859,0.039902836,0.029096592,-0.047473326,0.027083436,0.04994726,-0.01191091,0.053598538,0.036890496,-0.018346753,-0.03930276,-0.026329448,-0.00050141494,0.021744706,0.09025619,0.023178834,-0.059886765,0.060214907,0.05508525,0.025022572,-0.056356613,-0.12817608,-0.01728229,0.018818626,-0.019404622,-0.061448086,0.08062448,-0.0030053204,0.036834087,-0.08458701,-0.057313267,-0.03483648,0.048612945,0.037861917,0.053410485,0.022231167,-0.08070266,-0.054229345,0.04985018,-1.7853477e-08,0.04578538,-0.056976132,0.04566247,0.056877404,-0.0016916014,0.005805908,0.07653456,0.023328148,-0.041130874,-0.096120246,0.0473647,0.035578348,-0.03060883,-0.02767932,-0.048628077,0.021585898,-0.01950059,-0.047858834,-0.06276151,-0.0695902,-0.04933483,0.00014391735,-0.016668586,0.020890431,-0.01832806,0.044149537,0.06500133,0.106312975,0.014298737,-0.056279376,0.031419467,-0.03322607,-0.04203598,-0.075376295,0.03818621,0.056847256,0.06860309,-0.008826169,0.054491367,0.0048080054,-0.051244795,0.13080026,0.037519574,0.03659133,0.09827886,0.068667725,-0.038679905,-0.020872748,-0.09962023,-0.0016300617,0.021335525,-0.038582217,0.024480224,0.074014895,-0.016314764,0.016202506,0.022113815,0.056468565,-0.0659887,-0.01669748,0.07330152,0.013313402,0.1503786,0.033287834}', true, false, '2026-12-29 17:35:06.172162+00');
INSERT INTO public.generations OVERRIDING SYSTEM VALUE VALUES (2, 2, 'mock', 256, 'openai-embedding:["mock",0,"",""]', '{0.22774166,-0.081129365,0.0805943,0.032723445,0.030269215,0.13025393,0.20910087,-0.090565965,-0.027971527,0.099619925,-0.09822894,-0.1812892,0.009025975,-0.054013185,-0.0067738867,0.10575164,0.020702908,-0.055960637,0.018759845,0.27365455,0.28122783,0.14707139,0.031827066,0.029481275,0.19174333,-0.06192927,0.060683534,-0.08168094,-0.0042397934,0.05684421,0.13030687,-0.17822015,-0.11426707,-0.15713567,-0.23032995,-0.109234005,0.12786295,0.116235,-0.0069759893,0.1271135,-0.14993182,-0.03257685,-0.10550397,0.05759482,0.029612903,0.05223554,-0.1722173,0.007070738,0.118427336,-0.022810262,-0.11849429,-0.19797578,-0.092561066,-0.065181114,0.0058378344,-0.05593199,-0.052469987,-0.024350757,-0.267474,0.26617545,-0.2212019,0.10374769,0.050747704,0.022663407}', true, false, '2026-12-29 17:35:11.428167+00');
INSERT INTO public.generations OVERRIDING SYSTEM VALUE VALUES (3, 2, 'mock', 100, 'openai-embedding:["mock",0,"",""]', '{0.22774166,-0.081129365,0.0805943,0.032723445,0.030269215,0.13025393,0.20910087,-0.090565965,-0.027971527,0.099619925,-0.09822894,-0.1812892,0.009025975,-0.054013185,-0.0067738867,0.10575164,0.020702908,-0.055960637,0.018759845,0.27365455,0.28122783,0.14707139,0.031827066,0.029481275,0.19174333,-0.06192927,0.060683534,-0.08168094,-0.0042397934,0.05684421,0.13030687,-0.17822015,-0.11426707,-0.15713567,-0.23032995,-0.109234005,0.12786295,0.116235,-0.0069759893,0.1271135,-0.14993182,-0.03257685,-0.10550397,0.05759482,0.029612903,0.05223554,-0.1722173,0.007070738,0.118427336,-0.022810262,-0.11849429,-0.19797578,-0.092561066,-0.065181114,0.0058378344,-0.05593199,-0.052469987,-0.024350757,-0.267474,0.26617545,-0.2212019,0.10374769,0.050747704,0.022663407}', true, false, '2026-12-29 17:35:11.835399+00');

INSERT INTO public.lanes VALUES ('live', true, '2026-12-29 17:35:15.480378+00');
INSERT INTO public.lanes VALUES ('bulk', true, '2026-12-29 17:35:15.481661+00');

INSERT INTO public.letter_events OVERRIDING SYSTEM VALUE VALUES (1, 1, '2026-12-29 17:35:10.661739+00', 'failed', 'unreadable', 'The file is cut short or damaged: its end is missing', NULL);
INSERT INTO public.letter_events OVERRIDING SYSTEM VALUE VALUES (2, 2, '2026-12-29 17:35:10.782268+00', 'failed', 'version_conflict', 'Version 3 was already applied with other content; send a higher version', NULL);
INSERT INTO public.letter_events OVERRIDING SYSTEM VALUE VALUES (3, 3, '2026-12-29 17:35:10.873446+00', 'failed', 'version_kind_mismatch', 'The document has numbered versions and this write has none; send a version', NULL);
INSERT INTO public.letter_events OVERRIDING SYSTEM VALUE VALUES (4, 4, '2026-12-29 17:35:10.964489+00', 'failed', 'version_conflict', 'Version 3 was already applied with other content; send a higher version', NULL);

INSERT INTO public.letters OVERRIDING SYSTEM VALUE VALUES (1, 'c2933d799d80ce2ebd5596389d490a90f292a0e13569f672403af362c051c34f', true, 'live', '2026-12-29 17:35:10.636655+00', '00-c75ca7e1d554bc51a6d98983b4f140e7-2ed590aef7f64353-00', 'default', 'acme', 'broken.pdf', 1798565710636655, 'CLOCK', '3e8aa803230906333f8a8d4e29cb5cecbb31a9d491bf30c26306f1cccc10e3d8', 'b5170a58-57b3-4553-bd7e-5a974ec65e2e', NULL, true, 'extract', 'unreadable', 'The file is cut short or damaged: its end is missing', NULL, 1, '2026-12-29 17:35:10.66999+00', '2026-12-29 17:35:10.66999+00', false, false, 0, NULL, NULL, 180, '\x7b22636f6c6c656374696f6e223a2264656661756c74222c2266696c65223a224a564245526930784c6a63675933563049484e6f62334a30222c226964223a2262726f6b656e2e706466222c22736368656d61223a312c2273656e745f6174223a313739383536353731303633363635352c2274656e616e74223a2261636d65222c2277726974655f6964223a2262353137306135382d353762332d343535332d626437652d356139373465633635653265227d');
INSERT INTO public.letters OVERRIDING SYSTEM VALUE VALUES (2, 'd3b886b041ec2f651d77c811bb24206a44c22e41d7d9e5a124b2e9750d0d5624', true, 'live', '2026-12-29 17:35:10.76801+00', '00-f9506b14bc06d0c9fa362cde1a318020-c138e024ac7a17b6-00', 'default', 'acme', 'tied-delete', 3, 'NUMBERED', NULL, 'c95e6c7c-e3ec-4d6f-98f2-6a0dde0d91f6', '{}', false, 'commit', 'version_conflict', 'Version 3 was already applied with other content; send a higher version', NULL, 1, '2026-12-29 17:35:10.785715+00', '2026-12-29 17:35:10.785715+00', false, false, 0, NULL, NULL, 173, '\x7b22636f6c6c656374696f6e223a2264656661756c74222c2264656c657465223a747275652c226964223a22746965642d64656c657465222c22736368656d61223a312c2273656e745f6174223a313739383536353731303736383031302c2274656e616e74223a2261636d65222c2276657273696f6e223a332c2277726974655f6964223a2263393565366337632d653365632d346436662d393866322d366130646465306439316636227d');
INSERT INTO public.letters OVERRIDING SYSTEM VALUE VALUES (3, 'e95c7b062933d5218cb43e573be4241c3cb6d7a622b7067d9d9629bd1172911f', true, 'live', '2026-12-29 17:35:10.860023+00', '00-7bf0386c6d24ff0e966a598b89b667f8-16948f0f7ee81fac-00', 'default', 'acme', 'versionless-delete', 1798565710860023, 'CLOCK', NULL, '660181ca-676c-4caf-9645-d846e8cf7683', '{}', false, 'commit', 'version_kind_mismatch', 'The document has numbered versions and this write has none; send a version', NULL, 1, '2026-12-29 17:35:10.876615+00', '2026-12-29 17:35:10.876615+00', false, false, 0, NULL, NULL, 168, '\x7b22636f6c6c656374696f6e223a2264656661756c74222c2264656c657465223a747275652c226964223a2276657273696f6e6c6573732d64656c657465222c22736368656d61223a312c2273656e745f6174223a313739383536353731303836303032332c2274656e616e74223a2261636d65222c2277726974655f6964223a2236363031383163612d363736632d346361662d393634352d643834366538636637363833227d');
INSERT INTO public.letters OVERRIDING SYSTEM VALUE VALUES (4, 'b6709caf35945b1a891cc2161563e67f1023b5e98b90d0248bb0e063f333d423', true, 'live', '2026-12-29 17:35:10.950796+00', '00-428b8bc455006427b12c381d295c0950-ae4fc94b895dd258-00', 'default', 'acme', 'tied-restriction', 3, 'NUMBERED', '08924c6c65364b96271e196c3bbed4dba6fd670bba6704c40b74114a838c37ef', '2472934a-731f-4d70-a079-4f2165db7479', '{hr}', false, 'commit', 'version_conflict', 'Version 3 was already applied with other content; send a higher version', 'Bonuses are paid in December.', 1, '2026-12-29 17:35:10.967943+00', '2026-12-29 17:35:10.967943+00', false, false, 0, NULL, NULL, 219, '\x7b22636f6c6c656374696f6e223a2264656661756c74222c2267726f757073223a5b226872225d2c226964223a22746965642d7265737472696374696f6e222c22736368656d61223a312c2273656e745f6174223a313739383536353731303935303739362c2274656e616e74223a2261636d65222c2274657874223a22426f6e7573657320617265207061696420696e20446563656d6265722e222c2276657273696f6e223a332c2277726974655f6964223a2232343732393334612d373331662d346437302d613037392d346632313635646237343739227d');
INSERT INTO public.letters OVERRIDING SYSTEM VALUE VALUES (5, '90135d0c9ef21dafaaed518bc3c5c8dd0f52554993cbbec5bd2bf3ebe3b46c95', false, 'live', '2026-12-29 17:35:14.331825+00', '00-99a9ac18101a9cb2edf943ca2becd851-f3e8cde006bea832-00', 'support', 'acme', 'rota', 2, 'NUMBERED', 'b2ef5a7801886df27753612940c6d78f9bf1859b5bbaa920c2fee6196ea11849', 'e6e50cf7-1854-4042-beba-af2bc640b96f', '{contractors,staff}', true, 'embed', 'server_error', 'Model mock: the provider failed (HTTP 503)', 'The night rota changes on Fridays.', 0, '2026-12-29 17:35:14.410327+00', '2026-12-29 17:35:14.410327+00', true, false, 0, NULL, NULL, 229, '\x7b22636f6c6c656374696f6e223a22737570706f7274222c2267726f757073223a5b22636f6e74726163746f7273222c227374616666225d2c226964223a22726f7461222c22736368656d61223a312c2273656e745f6174223a313739383536353731343333313832352c2274656e616e74223a2261636d65222c2274657874223a22546865206e6967687420726f7461206368616e676573206f6e20467269646179732e222c2276657273696f6e223a322c2277726974655f6964223a2265366535306366372d313835342d343034322d626562612d616632626336343062393666227d');

INSERT INTO public.passages_1 VALUES (1, 'acme', 1, 1, '9463b918-b7ec-b4e8-bb97-55ac64eb732e', 0, 56, NULL, NULL, 14, 'english', 11, '[-0.04385376,0.072631836,0.06188965,-0.025650024,-0.083862305,-0.009262085,-0.081726074,0.023849487,0.0067710876,0.042236328,0.021240234,0.045135498,0.08520508,-0.062469482,0.004119873,-0.0061416626,0.025894165,-0.024871826,-0.043762207,0.036468506,0.046447754,-0.022079468,-0.0036735535,0.047210693,0.010154724,-0.037139893,-0.044830322,-0.03945923,-0.09039307,0.04397583,-0.022460938,0.12792969,-0.00434494,-0.0690918,0.02659607,0.012863159,-0.042541504,-0.013046265,-0.010429382,-0.078430176,-0.03842163,0.06451416,-0.013328552,-0.032287598,0.032043457,0.043762207,0.071899414,-0.04348755,0.0018081665,0.09033203,0.007499695,0.046447754,0.022338867,0.037353516,0.03366089,-0.045654297,-0.15551758,0.011360168,-0.028198242,-0.062347412,0.07183838,-0.034484863,-0.03967285,-0.0051994324,-0.014038086,-0.024215698,0.027175903,-0.037109375,0.01537323,-0.003419876,0.080078125,-0.008071899,-0.03704834,-0.013847351,0.0020275116,0.002407074,0.011054993,-0.050933838,0.014793396,-0.08972168,0.007160187,0.03378296,0.0881958,0.029632568,0.10522461,0.015823364,0.08331299,0.02709961,-0.0362854,-0.059783936,-0.021087646,-0.11627197,-0.036132812,-0.0067710876,-0.06414795,-0.061920166,0.019805908,0.019882202,0.05343628,0.08306885,0.07720947,-0.03717041,0.032470703,-0.028152466,-0.013343811,0.066467285,0.037597656,0.045684814,-0.029922485,0.056732178,0.009780884,0.011009216,0.044433594,0.002090454,0.031097412,0.06982422,-0.040222168,-0.0066452026,0.10144043,0.025131226,0.036010742,0.09057617,0.0036773682,0.034240723,-0.054473877,-0.096191406,0.032989502,-0,-0.08728027,-0.0095825195,0.05029297,-0.061340332,0.026947021,-0.038146973,-0.0044174194,-0.072265625,0.01109314,0.010070801,0.022705078,-0.0019760132,0.061553955,-0.07055664,0.012802124,0.0055503845,0.009567261,-0.013580322,0.07751465,0.031051636,-0.011100769,-0.18579102,0.013343811,0.07305908,-0.020858765,-0.02407837,0.04031372,0.06781006,0.008674622,0.024093628,0.025894165,0.055023193,0.038024902,0.030853271,-0.03302002,-0.06359863,-0.014091492,0.013038635,-0.02104187,-0.053588867,0.026275635,-0.021820068,-0.05444336,-0.0017261505,0.05355835,-0.02067566,0.0104904175,-0.028121948,0.020111084,-0.016967773,-0.053771973,0.0014867783,0.0357666,0.04272461,-0.024765015,0.045562744,0.060333252,0.021881104,-0.103027344,0.027496338,0.03564453,-0.018753052,0.058807373,0.01727295,0.011367798,0.01158905,-0.03173828,0.06567383,-0.14147949,-0.0552063,-0.0029850006,0.053710938,-0.027008057,-0.015182495,0.04623413,-0.05722046,0.024353027,-0.08569336,0.010345459,0.08331299,-0.028427124,-0.08459473,-0.06695557,-0.023971558,-0.031234741,-0.047668457,0.0690918,0.047058105,0.02217102,0.109191895,0.05316162,-0.08404541,-0.02909851,0.10760498,0.091918945,-0,0.025802612,0.068603516,0.068115234,0.05050659,0.02709961,-0.05050659,-0.029937744,0.0022029877,-0.06878662,-0.032562256,-0.10644531,-0.017669678,0.0051193237,0.07598877,0.053619385,0.06726074,0.13195801,-0.04901123,0.031463623,-0.034301758,0.011367798,-0.0848999,-0.06222534,-0.06500244,-0.029663086,0.053833008,-0.070495605,-0.02444458,-0.0041542053,0.0335083,-0.07611084,0.0031585693,-0.019485474,0.018508911,-0.016281128,0.036956787,-0.036376953,-0.022598267,-0.029891968,-0.012878418,0.010696411,-0.034454346,0.024383545,0.02229309,0.08026123,-0.08258057,0.012565613,0.0022945404,0.07501221,-0.05142212,0.0826416,0.02696228,0.09423828,-0.05392456,0.021102905,-0.014663696,0.049316406,0.04385376,-0.030838013,-0.029449463,-0.04043579,-0.02166748,-0.052001953,-0.016815186,-0.04498291,0.016784668,0.015548706,-0.04525757,0.029342651,-0.0069847107,0.03253174,0.047821045,-0.09124756,0.0065994263,-0.012802124,-0.024993896,-0.04296875,0.008583069,-0.032318115,-0.12524414,0.006072998,-0.1060791,0.04272461,0.09863281,-0.0496521,-0.0345459,0.028762817,-0.088134766,0.0046463013,0.011764526,0.07952881,-0.008369446,-0.08068848,-0.05810547,-0.03717041,-0,-0.0023937225,-0.017333984,-0.051605225,-0.008293152,0.08459473,0.0680542,0.027511597,0.0102005005,-0.0026874542,-0.009086609,0.0072746277,0.024490356,-0.016281128,0.015007019,-0.005393982,-0.029464722,0.04928589,0.011390686,0.0034999847,-0.047454834,-0.08721924,-0.01184845,0.071777344,-0.074279785,-0.09790039,-0.015991211,0.023742676,-0.017318726,0.07092285,-0.024551392,-0.015220642,0.009552002,-0.014144897,-0.10723877,-0.044799805,-0.009208679,-0.02645874,-0.033111572,0.0077438354,-0.010543823,-0.013397217,0.14953613,0.003944397,0.061706543,0.023468018,-0.10192871,-0.045806885,-0.070739746,0.0016899109,-0.10028076,0.09265137,0.015396118,0.024749756,0.04244995,-0.046905518,0.078430176,0.011268616,-0.012161255,-0.036315918,0.09185791,-0.07446289,-0.0012273788,0.06262207,-0.020874023]', '''12'':8 ''bicycl'':6 ''deliveri'':11 ''last'':7 ''month'':9 ''warranti'':1,3', 'The warranty of a bicycle lasts 12 months from delivery.');
INSERT INTO public.passages_1 VALUES (1, 'acme', 2, 3, '3b44f313-869a-40cf-22a5-f8780057dc46', 0, 78, NULL, NULL, 31, 'portuguese', 15, '[-0.022079468,0.010971069,-0.034942627,0.013114929,-0.07873535,-0.0134887695,0.041015625,0.057769775,0.036865234,0.022521973,0.060699463,-0.050994873,-0.0703125,-0.07611084,-0.026260376,0.022842407,-0.029144287,0.018127441,0.030090332,0.05606079,0.0847168,-0.048858643,-0.07196045,0.043548584,-0.029403687,0.047912598,-0.034851074,-0.021270752,-0.054534912,-0.03945923,0.029205322,0.02986145,0.115356445,0.023880005,-0.022064209,0.019088745,0.03692627,-0.021530151,0.04953003,0.026245117,-0.089904785,0.014259338,-0.028060913,-0.055419922,0.026672363,-0.10296631,-0.005870819,0.11047363,-0.025619507,0.010345459,-0.01386261,-0.054656982,-0.024368286,0.0010023117,-0.044403076,0.015350342,0.0289917,-0.012649536,0.026321411,0.025100708,0.035247803,0.0413208,-0.002937317,0.04385376,0.01826477,-0.1015625,0.01247406,0.038085938,-0.077941895,0.032318115,-0.0022621155,0.017654419,0.032714844,0.09686279,-0.021255493,0.10827637,-0.033935547,-0.042907715,0.0004813671,0.044128418,-0.004878998,0.021469116,-0.03768921,-0.05670166,0.04751587,0.039093018,0.013572693,-0.03616333,0.044525146,0.01991272,-0.0004594326,0.03036499,-0.029800415,0.025039673,-0.025466919,0.0064353943,-0.04244995,-0.051330566,-0.008224487,0.012756348,0.034606934,0.093566895,0.056030273,-0.008232117,-0.053375244,0.04525757,-0.026870728,-0.070373535,0.053497314,0.08416748,-0.041381836,-0.04498291,-0.053955078,-0.083496094,-0.036865234,0.036743164,-0.015533447,-0.034729004,0.10223389,-0.036499023,-0.037078857,-0.038604736,-0.046051025,-0.029464722,0.018585205,-0.07562256,0.047576904,0,-0.047088623,-0.01979065,-0.0032100677,0.04562378,-0.0158844,-0.018417358,-0.07220459,-0.02633667,-0.05718994,-0.016311646,-0.115356445,0.04547119,0.041137695,0.02406311,0.07513428,0.068481445,0.04135132,0.05307007,0.03994751,-0.025054932,-0.06951904,-0.026489258,0.0010232925,-0.024993896,0.08862305,0.00920105,0.0029201508,-0.036224365,0.034301758,0.024963379,0.06329346,0.038146973,-0.02267456,-0.0063934326,0.011512756,0.020202637,0.08355713,0.04156494,-0.088378906,0.020141602,0.084350586,0.042907715,0.109069824,0.03857422,0.033447266,0.0019950867,0.10357666,-0.0418396,0.12780762,0.010688782,-0.10797119,-0.08685303,-0.024215698,-0.0068130493,0.052886963,-0.034240723,-0.09460449,0.040008545,0.06536865,-0.033599854,-0.012084961,-0.01675415,-0.004371643,-0.040283203,-0.04647827,-0.052764893,-0.0046920776,-0.013427734,0.12097168,0.034973145,-0.05279541,-0.03164673,0.0058631897,0.040100098,-0.04901123,-0.038238525,-0.037841797,-0.048828125,-0.08148193,-1.5497208e-05,0.010360718,-0.021774292,0.012176514,0.031982422,0.09661865,0.07696533,0.032714844,0.036132812,-0.023956299,0.09185791,-0.03829956,0.12030029,-0.068603516,-0.025894165,0.051208496,-0,0.05819702,-0.02418518,-0.11431885,0.031585693,-0.06109619,0.031097412,-0.06329346,0.02633667,-0.04537964,-0.09161377,-0.086242676,-0.06726074,0.03768921,-0.019897461,-0.017044067,-0.0149383545,0.012893677,-0.03213501,-0.059753418,-0.06744385,-0.023635864,0.01928711,-0.0021419525,0.00067949295,-0.0016918182,-0.056243896,0.027862549,0.01084137,-0.0231781,-0.055725098,0.05029297,-0.027252197,-0.008010864,0.1508789,-0.071777344,0.021377563,0.073791504,0.021011353,0.013969421,0.04840088,0.07067871,0.064331055,-0.017410278,-0.0028305054,-0.043029785,0.0065612793,-0.00655365,-0.039123535,-0.04547119,-0.046173096,0.11291504,-0.046966553,-0.042114258,-0.022277832,0.09680176,0.00061035156,-0.029342651,-0.101135254,-0.02458191,-0.03149414,0.023529053,-0.012321472,-0.0055351257,-0.10803223,0.077697754,0.009597778,-0.031051636,0.01361084,-0.064086914,0.036132812,0.0597229,-0.09210205,-0.13415527,-0.013771057,-0.01512146,-0.066589355,-0.0647583,0.0010652542,-0.0005350113,0.018920898,-0.030426025,-0.09033203,0.011810303,-0.036499023,0.0004887581,0.01576233,-0.050628662,-0.06500244,-0.00831604,0.08178711,0.056427002,-0.021865845,0.054718018,-0.070617676,-0.10650635,-0,0.013580322,-0.011619568,0.014038086,0.055511475,0.00831604,0.05517578,0.054992676,0.020126343,0.049865723,0.025680542,-0.060180664,-0.0059318542,-0.029342651,0.110839844,0.0814209,-0.000116825104,0.02027893,0.045043945,-0.02859497,-0.039916992,-0.0056762695,0.033813477,-0.115722656,-0.04397583,0.04800415,0.059906006,0.028945923,0.019699097,-0.01776123,0.000702858,-0.025756836,-0.015556335,0.025131226,-0.038269043,-0.048095703,0.0032577515,0.013763428,-0.03652954,-0.0836792,-0.0010566711,0.13586426,0.029037476,0.024658203,-0.05911255,0.0003619194,0.05770874,0.046569824,0.048431396,-0.0152282715,0.0181427,-0.03717041,-0.041290283,0.06359863,0.08123779,-0.072021484,-0.06719971,0.02923584,-0.052734375,0.04208374,0.04046631,0.11895752,0.06726074,-0.039245605,0.032073975]', '''aceit'':3 ''apos'':7 ''dias'':6 ''email'':11 ''entreg'':8 ''escrev'':9 ''trint'':5 ''troc'':1,2', 'As trocas são aceitas em até trinta dias após a entrega. Escreva para [EMAIL].');
INSERT INTO public.passages_1 VALUES (1, 'acme', 3, 5, 'd1325ca2-8859-32a7-5c82-6da6f9191223', 0, 34, NULL, NULL, 6, 'english', 5, '[-0.02368164,0.045562744,-0.020874023,0.018463135,-0.0052261353,0.019302368,-0.09020996,-0.079833984,-0.038757324,0.018936157,-0.01789856,-0.010955811,-0.06854248,-0.07421875,-0.08239746,-0.016830444,0.048583984,0.02861023,0.12658691,-0.08660889,-0.06112671,-0.048858643,0.009140015,-0.018722534,0.09680176,-0.021743774,0.017868042,0.045928955,0.012763977,0.03652954,-0.030899048,0.029846191,0.022979736,0.017852783,-0.003627777,-0.025009155,0.03274536,0.025177002,-0.06921387,0.06933594,0.017623901,-0.03881836,0.013015747,-0.04916382,-0.039367676,-0.0063819885,0.0335083,0.051971436,-0.05441284,0.10437012,0.019363403,-0.07623291,0.046844482,0.05105591,-0.0209198,-0.035858154,0.022399902,-0.05130005,0.013221741,-0.01737976,-0.05026245,0.0055389404,-0.08203125,0.011932373,0.06695557,-0.038604736,-0.0070266724,-0.07171631,-0.0053634644,-0.029846191,0.0026416779,0.0001745224,0.05996704,-0.00083732605,0.018081665,0.061645508,-0.007926941,0.03994751,0.04537964,-0.08050537,-0.06488037,-0.058685303,0.011810303,-0.014968872,0.015838623,-0.022277832,0.09020996,0.051239014,0.069885254,0.034210205,0.11193848,0.009849548,-0.0018262863,-0.048339844,-0.100097656,0.04937744,-0.06640625,-0.08581543,0.10876465,0.021408081,0.0063209534,-0.05984497,0.0007162094,0.02331543,0.009925842,-0.02909851,0.004623413,0.03060913,-0.04055786,-0.00047945976,-0.029418945,0.05618286,0.07116699,0.06137085,0.016311646,0.021606445,-0.03427124,0.036499023,0.040161133,0.09197998,0.052581787,0.045410156,-0.091796875,-0.03326416,-0.01776123,-0.030319214,0.015975952,-0,0.024551392,0.027053833,0.09887695,-0.034332275,-0.024047852,-0.059051514,0.087646484,-0.032318115,0.07904053,-0.04748535,-0.028869629,0.045074463,0.011352539,-0.018493652,-0.109191895,-0.041534424,0.008056641,0.066711426,-0.035583496,0.09063721,0.044281006,-0.119628906,0.010505676,0.04196167,0.055786133,0.0519104,-0.034698486,0.017807007,-0.006668091,0.02798462,0.040527344,0.08111572,0.009681702,-0.031311035,-0.031677246,0.040771484,-0.012397766,0.01071167,0.045654297,-0.04168701,-0.022491455,-0.048980713,-0.020904541,-0.008987427,-0.019699097,0.10852051,-0.0022506714,0.028945923,0.051116943,-0.0047836304,0.0021762848,-0.03753662,-0.01689148,-0.010307312,0.036499023,0.015838623,0.027420044,0.017868042,-0.021148682,-0.048309326,-0.03729248,0.09423828,-0.058746338,0.02947998,-0.15795898,0.024887085,0.011146545,0.08111572,0.060333252,0.015106201,-0.014770508,0.07476807,0.01687622,-0.05731201,-0.023986816,-0.015289307,0.047698975,-0.02684021,0.013160706,0.11047363,0.017669678,0.061828613,0.04916382,-0.028549194,0.11444092,0.0064353943,0.05960083,0.12359619,0.09375,-0.019012451,-0.01121521,-0.02545166,0.026138306,0.038879395,-0.0051345825,0,-0.057281494,0.062164307,0.016494751,0.06323242,-0.1184082,-0.025299072,-0.040222168,0.06274414,0.09899902,0.044830322,-0.06173706,-0.038238525,-0.07476807,0.02722168,-0.077697754,-0.055389404,-0.01864624,-0.10491943,-0.006011963,-0.02029419,-0.028167725,0.04714966,-0.00014805794,0.08282471,-0.023727417,0.02368164,0.026855469,-0.029083252,-0.030975342,0.0053367615,0.008529663,-0.014892578,-0.0619812,-0.009674072,0.02305603,-0.07446289,-0.019851685,0.032196045,0.08178711,0.11743164,0.084228516,-0.06500244,0.068237305,-0.01838684,-0.013832092,-0.09118652,0.031829834,-0.009269714,-0.038604736,-0.05834961,-0.08093262,-0.02027893,-0.058685303,0.047302246,-0.07196045,0.066833496,-0.011199951,-0.0024337769,-0.040863037,-0.0008740425,-0.003610611,0.019424438,-0.005844116,0.0077819824,-0.011413574,-0.022598267,0.095947266,-0.1361084,0.13098145,0.005935669,0.027420044,-0.02230835,0.016845703,-0.015792847,-0.024047852,0.030273438,0.03955078,-0.04663086,-0.035003662,0.08337402,-0.045440674,-0.045043945,0.020019531,0.037078857,-0.042816162,0.0012559891,-0.042266846,-0.043762207,0.0340271,-0.018478394,0.008453369,-0.0713501,-0.019821167,-0.074523926,0.0038814545,-0,0.02607727,0.00023019314,0.009651184,0.008224487,0.06262207,-0.09234619,0.033569336,-0.028427124,0.0042037964,-0.008514404,0.066711426,-0.041290283,-0.026367188,-0.048797607,0.020843506,0.018676758,0.020935059,0.053375244,-0.08642578,-0.050720215,-0.08795166,0.055908203,-0.016235352,0.003271103,-0.029968262,0.0029087067,0.0013780594,0.09869385,-0.0029411316,0.06365967,-0.00831604,0.005443573,-0.0025863647,-0.072265625,0.03604126,0.024719238,0.030731201,-0.0068626404,0.10211182,0.059539795,0.024032593,0.024368286,0.014228821,0.01687622,-0.06524658,0.005771637,-0.105407715,-0.02267456,-0.06402588,-0.13244629,0.07165527,-0.052612305,0.024154663,0.019729614,-0.014503479,-0.016204834,0.025405884,-0.0826416,-0.03640747,-0.023040771,0.005844116,-0.12841797,0.094055176,0.036193848]', '''everi'':4 ''march'':5 ''review'':3 ''salari'':1', 'Salaries are reviewed every March.');
INSERT INTO public.passages_1 VALUES (1, 'acme', 6, 15, '83e39e06-7ced-9377-5d0b-b23b94828fe0', 0, 32, NULL, NULL, 8, 'english', 7, '[-0.021636963,-0.032440186,-0.012886047,0.03591919,-0.00894928,0.06695557,-0.121276855,-0.06341553,-0.04095459,-0.011817932,-0.061798096,0.01625061,-0.107421875,0.03277588,0.07128906,0.0052108765,0.016799927,-0.09222412,0.056121826,-0.009605408,0.032318115,-0.03164673,0.0059776306,-0.046081543,0.020935059,0.040527344,0.0050735474,-0.02078247,0.0949707,-0.008239746,-0.08947754,-0.028015137,-0.0005030632,0.017471313,0.12213135,0.12451172,0.044067383,-7.241964e-05,-0.019439697,0.032073975,0.04815674,-0.055145264,0.005290985,0.060058594,-0.0132369995,-0.029678345,0.0569458,-0.09820557,0.044006348,0.08258057,0.030029297,-0.028030396,0.04171753,-0.034729004,0.049591064,0.055389404,-0.0033626556,-0.0029850006,0.03970337,-0.0051002502,-0.012687683,0.018722534,-0.08880615,0.015853882,0.03149414,0.009170532,-0.07775879,0.0647583,0.015457153,-0.09564209,-0.09515381,0.0146865845,0.020263672,0.009536743,0.0019207001,0.019607544,-0.0048713684,-0.055999756,0.07745361,-0.036468506,0.029052734,0.048950195,-0.008834839,0.06378174,-0.031707764,0.041168213,-0.0129852295,0.12841797,0.070251465,-0.008018494,0.012382507,0.012435913,-0.11993408,0.04067993,-0.015731812,-0.03930664,-0.056427002,0.014450073,0.10144043,0.054260254,0.011657715,-0.014045715,-0.013366699,-0.013008118,-0.0826416,-0.0073242188,-0.053466797,0.06378174,-0.024398804,-0.040374756,-0.003686905,-0.012763977,0.09008789,-0.060333252,-0.01386261,0.124694824,-0.025466919,0.027526855,-0.014167786,0.08111572,0.052825928,0.062927246,0.057891846,-0.11303711,-0.03201294,0.003627777,-0.033233643,-0,-0.017623901,-0.053100586,-0.006778717,0.020523071,0.10131836,-0.078063965,-0.03427124,0.00083065033,-0.05517578,0.00844574,0.0068130493,-0.015029907,-0.053649902,-0.017166138,-0.029220581,0.039123535,0.060577393,0.066223145,-0.040649414,-0.07611084,0.012672424,-0.07092285,-0.024841309,0.029846191,-0.030944824,-0.012062073,0.05355835,0.008155823,0.09008789,0.014122009,0.013008118,-0.05908203,-0.04559326,0.072265625,0.07556152,0.09057617,0.018981934,0.013710022,0.0071372986,-0.054138184,-0.0051956177,-0.049102783,-0.050842285,-0.06933594,0.07562256,0.015075684,0.04940796,-0.0413208,0.079711914,0.03668213,-0.0023918152,0.03543091,0.042266846,0.0093688965,-0.018859863,-0.0073432922,-0.0049324036,-0.058013916,-0.0062675476,0.0038070679,0.010368347,0.047607422,-0.005996704,-0.027709961,-0.051818848,-0.0020160675,0.028884888,-0.09710693,0.07531738,-0.0116119385,0.007297516,-0.00018548965,0.012916565,-0.08483887,0.032440186,0.017150879,0.039154053,0.052001953,0.039520264,0.06536865,0.0791626,-0.0038700104,0.0368042,-0.018737793,-0.06008911,-0.02015686,-0.013412476,0.10070801,0.015975952,0.019805908,-0.076171875,-0.028625488,0.0045166016,0.07147217,0.04888916,0,0.055755615,-0.04071045,-0.083496094,-0.014015198,0.022033691,-0.023117065,-0.05834961,0.037750244,0.021377563,0.06903076,0.08081055,0.011680603,-0.0051498413,-0.025054932,0.06585693,-0.070251465,0.017242432,0.06311035,0.049346924,0.07220459,0.053710938,-0.04058838,-0.04699707,-0.053527832,0.09039307,0.028030396,0.03390503,0.010391235,-0.05407715,-0.0052490234,-0.06341553,-0.07470703,-0.089782715,0.034240723,-0.008277893,0.014320374,-0.053497314,-0.009979248,0.051879883,0.012519836,0.034942627,-0.0055351257,-0.07006836,0.031036377,-0.045074463,0.07495117,-0.015777588,-0.048065186,-0.014282227,-0.075683594,-0.0016231537,0.018096924,0.016708374,-0.15515137,0.08984375,0.0390625,0.058441162,-0.09588623,-0.008888245,0.10247803,0.040222168,-0.036621094,-0.11517334,0.017044067,-0.021270752,-0.053710938,0.017318726,0.035003662,-0.009223938,-0.011657715,0.020812988,-0.026687622,-0.003129959,-0.07092285,-0.1116333,0.006511688,0.11383057,0.037139893,-0.003211975,-0.042175293,-0.06945801,-0.06854248,0.00044202805,0.011474609,-0.037139893,0.05441284,0.084228516,0.029022217,0.0023078918,0.11419678,-0.0031719208,0.041900635,0.05166626,0.07336426,-0.019638062,-0,0.041137695,-0.049194336,0.013908386,-0.026931763,0.009223938,-0.048706055,0.029785156,0.048431396,0.017562866,0.12005615,0.11187744,-0.049926758,0.05923462,-0.029418945,-0.0053749084,0.0146484375,-0.0284729,-0.0071754456,-0.024719238,-0.058624268,0.061187744,-0.062072754,0.09539795,-0.010307312,-0.027389526,-0.0066375732,-0.036987305,-0.0178833,0.011016846,0.07055664,-0.018539429,0.06945801,-0.018753052,-0.02670288,-0.05392456,-0.02017212,-0.046295166,-0.006591797,-0.011497498,0.025665283,0.012054443,-0.04837036,-0.016052246,-0.09802246,-0.047454834,0.059020996,-0.021957397,0.032409668,0.0009803772,-0.012214661,-0.05722046,-0.024414062,0.01474762,-0.087524414,0.061065674,0.08666992,0.02268982,-0.051757812,0.048614502,-0.04397583,-0.061950684,0.002243042,-0.11578369,-0.017471313]', '''hour'':2 ''open'':1,5 ''saturday'':7 ''workshop'':4', 'The workshop opens on Saturdays.');
INSERT INTO public.passages_1 VALUES (1, 'acme', 7, 19, '48f639aa-30c9-cbbc-1a26-3f8956b40d7d', 0, 32, NULL, NULL, 9, 'english', 6, '[0.113708496,0.053649902,0.04574585,0.1083374,0.026626587,-0.012649536,-0.0042877197,-0.064208984,-0.008598328,0.04547119,-0.030273438,0.053131104,0.0018720627,0.019836426,0.020355225,-0.025405884,-0.015159607,-0.056854248,0.10467529,-0.005153656,0.017593384,-0.06390381,0.004589081,0.054473877,-0.03643799,-0.04486084,-0.05987549,-0.012077332,0.037139893,-0.017944336,-0.062927246,-0.01878357,0.079589844,0.018661499,-0.01121521,0.033050537,0.083496094,-0.040802002,0.0023975372,0.08081055,0.17150879,0.014587402,-0.0040130615,-0.045013428,-0.099365234,-0.016281128,0.004196167,-0.026885986,0.044128418,0.048034668,0.037353516,0.044311523,-0.01675415,-0.01638794,-0.07598877,0.0110321045,0.00077962875,-0.11779785,0.09515381,-0.023468018,0.027496338,0.043121338,-0.020065308,0.011421204,-0.013771057,0.017562866,-0.06762695,0.061065674,0.028778076,-0.03878784,-0.016586304,0.044433594,-0.059906006,-0.01977539,-0.10217285,-0.010414124,0.11199951,-0.02368164,0.062683105,-0.035186768,-0.09643555,-0.10479736,0.03186035,0.0052986145,-0.013381958,-0.05831909,0.058410645,0.013557434,0.049926758,-0.07421875,0.030319214,-0.017944336,-0.057403564,-0.020080566,-0.0012617111,-0.07543945,0.013938904,0.025924683,-0.033355713,0.015731812,0.00018680096,-0.075683594,0.008773804,-0.025390625,-0.039398193,-0.014213562,-0.12072754,0.025054932,0.009689331,0.010353088,-0.059143066,0.051086426,0.09643555,0.036712646,-0.0289917,0.10430908,-0.057556152,-0.11437988,0.033843994,0.0065345764,0.078430176,0.05090332,0.078125,-0.022094727,-0.008872986,-0.010360718,0.035705566,-0,-0.058776855,-0.028701782,0.0010442734,-0.041381836,0.06921387,0.011520386,-0.06451416,-0.014640808,0.0637207,0.009284973,0.031463623,-0.0012550354,0.014816284,-0.01676941,-0.06842041,-0.029327393,0.097229004,0.011375427,0.019699097,-0.00014925003,-0.08508301,0.07421875,0.015625,0.030334473,0.01663208,-0.109375,-0.014968872,-0.016830444,0.016723633,0.04260254,0.07122803,-0.025375366,-0.01209259,0.07946777,-0.03656006,0.032226562,-0.03161621,-0.02331543,-0.11315918,-0.090026855,-0.017303467,-0.074035645,0.03930664,0.0070114136,-0.024795532,0.04562378,0.06982422,-0.0060577393,-0.02935791,0.10650635,-0.072387695,0.070495605,-0.12976074,-0.023452759,-0.07525635,-0.00447464,0.037139893,-0.00023055077,-0.022491455,-0.060638428,0.13085938,0.053710938,0.033935547,-0.04788208,0.01739502,-0.044952393,0.059753418,0.08465576,0.09564209,0.08782959,0.035980225,0.020645142,0.024978638,0.0039367676,-0.0063591003,-0.028961182,-0.009124756,0.08673096,-0.0016918182,0.03274536,0.06500244,-0.016036987,0.04711914,0.05859375,-0.011695862,0.032043457,0.08129883,0.06036377,-0.033843994,0.015068054,-0.03982544,0.0116119385,0.047790527,-0.045898438,-0.033569336,0,-0.026351929,-0.07727051,-0.018554688,0.026748657,-0.003458023,0.023666382,-0.040618896,-0.028793335,-0.044891357,0.06842041,-0.09527588,0.02029419,-0.00016570091,-0.046447754,0.10864258,-0.032836914,0.10522461,-0.035186768,0.013702393,-0.007713318,-0.018829346,0.039794922,-0.042236328,0.04647827,0.03302002,0.0031738281,-0.029251099,-0.011146545,-0.0713501,-0.04321289,-0.111328125,0.02519226,-0.109680176,0.03970337,-0.059631348,-0.02633667,-0.047851562,0.064453125,-0.0033893585,0.0006098747,0.03967285,-0.014930725,-0.009376526,-0.03173828,-0.0020389557,0.054870605,0.004562378,-0.056365967,-0.010360718,0.08135986,-0.018615723,-0.021743774,-0.005504608,-0.029418945,-0.004611969,-0.03253174,-0.026031494,-0.013038635,0.039489746,0.03652954,0.05218506,0.012084961,-0.04824829,-0.03503418,-0.12023926,-0.0803833,-0.070617676,-0.03338623,0.045166016,0.0143966675,0.05343628,0.07019043,-0.017211914,-0.021911621,-0.093688965,0.06237793,0.10046387,-0.0345459,-0.009033203,-0.11230469,0.0073013306,-0.0368042,0.033935547,0.04876709,-0.047943115,0.039733887,0.00064468384,0.039764404,0.056243896,0.010856628,0.010032654,0.02053833,-0.05722046,-0.018630981,-0.0112838745,-0,0.05630493,-0.0012283325,-0.0076408386,0.016433716,-0.01663208,-0.10070801,0.029693604,0.0284729,-0.027404785,0.08251953,0.092163086,-0.025436401,0.09429932,0.0009236336,-0.08758545,0.04837036,0.014144897,-0.0071411133,-0.022766113,0.06402588,-0.0803833,0.007888794,-0.04244995,0.05758667,0.008705139,-0.0025901794,-0.0073127747,-0.05456543,0.06939697,0.07525635,0.040863037,0.01928711,-0.10357666,-0.026443481,0.10308838,-0.022644043,-0.048187256,-3.0696392e-05,0.004673004,0.06451416,0.017501831,-0.02973938,-0.0021953583,-0.002254486,-0.0015687943,-0.038146973,-0.083984375,-0.018661499,-0.011962891,0.009780884,-0.02027893,-0.005710602,-0.0014533997,0.016098022,0.002325058,-0.095581055,0.016220093,-0.0914917,0.03363037,0.0019197464,0.022125244,0.0047798157,0.0039253235,-0.011528015]', '''hour'':6 ''rent'':3 ''walrus'':1', 'Walruses are rented by the hour.');
INSERT INTO public.passages_1 VALUES (1, 'acme', 8, 24, 'dc7db8b3-b156-2d1f-616a-4cbe62181d0b', 0, 31, NULL, NULL, 7, 'english', 6, '[0.013313293,0.07543945,0.0927124,0.10443115,0.019195557,-0.010749817,0.0028419495,-0.07409668,0.06915283,0.005748749,0.0016355515,0.03555298,-0.10290527,0.07928467,0.07727051,-0.050231934,-0.03604126,0.016494751,0.08111572,0.055877686,-0.035705566,-0.046875,-0.011299133,-0.0030994415,-0.034820557,0.053863525,-0.041412354,0.03152466,0.07196045,0.011993408,-0.04168701,0.014640808,0.057861328,0.035125732,0.10662842,0.058898926,0.012619019,-0.09869385,0.032562256,0.052001953,0.11859131,0.020874023,0.062316895,0.0057792664,-0.074645996,0.032562256,-0.014518738,0.0848999,0.02722168,-0.030136108,-0.03152466,-0.01071167,-0.044525146,-0.06427002,0.012748718,0.05493164,0.059295654,-0.13317871,0.11138916,-0.050628662,-0.0064697266,-0.017150879,0.026885986,0.002943039,-0.0031871796,-0.0043296814,-0.11212158,0.03527832,0.004901886,0.020401001,0.011177063,0.04449463,0.004638672,0.021331787,-0.05203247,0.022125244,0.007133484,-0.0033359528,0.020553589,-0.046203613,-0.018432617,-0.115112305,0.027191162,0.041534424,0.042907715,-0.0036125183,0.0138168335,-0.054016113,-0.027328491,0.00856781,0.023010254,-0.023880005,-0.020095825,-0.014038086,-0.025314331,-0.046417236,-0.011299133,0.06359863,-0.04486084,0.05368042,0.041229248,0.018325806,0.017425537,-0.08306885,0.05859375,-0.039733887,-0.047546387,-0.052703857,0.051757812,0.012283325,-0.13134766,-0.017868042,0.059143066,-0.018371582,-0.02217102,0.014862061,-0.059631348,0.015449524,0.05255127,0.058258057,0.06109619,-0.025848389,0.054870605,-0.010002136,-0.030593872,-0.017349243,-0.0011081696,-0,0.017623901,-0.03173828,-0.003850937,0.040771484,0.090026855,0.018981934,-0.024429321,-0.01676941,-0.08337402,-0.031173706,0.003200531,-0.03149414,-0.101989746,0.021194458,0.0020446777,-0.0104522705,0.024795532,0.025726318,0.08947754,-0.0137786865,0.024963379,0.03543091,0.01939392,0.03942871,-0.0015630722,-0.0690918,-0.036102295,-0.048736572,0.008605957,0.02458191,0.045806885,0.005256653,-0.023925781,0.02935791,-0.0061569214,0.016357422,0.03842163,-0.037841797,-0.11138916,-0.0037136078,-0.005542755,-0.12658691,-0.018554688,-0.056152344,-0.016708374,-0.02407837,0.030685425,-0.05126953,0.06866455,0.03567505,0.03173828,-0.030426025,-0.12408447,-0.045074463,-0.04144287,-0.048217773,0.019424438,-0.028503418,-0.030075073,-0.10272217,0.022857666,-0.017410278,0.02154541,-0.067993164,0.07281494,0.0345459,0.018066406,0.022277832,-0.008094788,0.038879395,0.08642578,-0.06695557,0.059448242,-0.08795166,-0.054870605,0.036956787,-0.054016113,0.029129028,0.0390625,0.031555176,0.06274414,0.053100586,0.048034668,0.013999939,0.004989624,0.015434265,0.08105469,0.06994629,0.015548706,0.0060806274,0.0020771027,-0.03466797,0.047698975,-0.052612305,-0.062683105,0,-0.082458496,-0.005554199,-0.088378906,0.04446411,-0.07702637,-0.028747559,-0.08666992,0.06524658,0.05255127,0.11352539,-0.17175293,-0.03225708,-0.0101623535,-0.012008667,0.016555786,0.0008544922,-0.002313614,-0.023956299,0.0051879883,-0.010520935,-0.06976318,0.013435364,0.058898926,0.10015869,0.031829834,0.12097168,0.04525757,0.0463562,-0.033935547,-0.05429077,-0.082092285,0.04397583,-0.07446289,0.070251465,-0.03375244,0.05657959,-0.08782959,0.033294678,-0.018814087,0.019515991,-0.01852417,-0.07696533,-0.0014619827,-0.029434204,0.08288574,-0.04650879,0.013786316,0.039855957,-0.0039253235,0.04425049,-0.020263672,0.043304443,-0.07354736,0.0033435822,-0.03274536,-0.0046577454,-0.068847656,0.018814087,0.06573486,0.0035896301,-0.004085541,-0.04837036,-0.053497314,0.023330688,-0.08483887,-0.0041007996,-0.08270264,0.04321289,0.056427002,0.02798462,-0.014167786,0.08721924,-0.02557373,-0.08728027,-0.05532837,0.103637695,0.0635376,0.023712158,0.04916382,-0.008659363,-0.10974121,0.0046424866,-0.04348755,0.09991455,-0.08520508,-0.059753418,0.04168701,-0.026748657,-0.029388428,0.031829834,0.0035934448,0.031555176,-0.019866943,-0.01663208,-0.030776978,-0,0.038269043,0.03652954,0.046051025,0.030334473,0.046569824,-0.14624023,0.05831909,0.010047913,-0.011627197,0.13671875,0.07208252,-0.07141113,0.07550049,-0.0049934387,0.021072388,0.053985596,0.0014476776,-0.036071777,-0.0058059692,0.007701874,-0.027832031,0.017868042,0.03967285,0.047607422,-0.043029785,-0.048736572,0.0019760132,-0.055419922,0.011512756,0.11242676,-0.048461914,0.004825592,-0.07244873,0.006980896,0.046569824,-0.058898926,-0.06427002,-0.091308594,-0.0335083,0.04220581,-0.014312744,0.005996704,-0.049041748,0.012413025,-0.0007157326,0.0012130737,0.018981934,-0.017333984,-0.026428223,0.040374756,-0.09020996,-0.014801025,-0.018737793,0.03286743,-0.026107788,0.00070619583,0.009315491,-0.006137848,-0.013763428,0.029922485,-0.07684326,0.009735107,-0.0262146,0.03744507]', '''day'':6 ''penguin'':1 ''rent'':3', 'Penguins are rented by the day.');
INSERT INTO public.passages_1 VALUES (1, 'acme', 9, 29, 'bcdede0e-83ff-6859-7676-2f9b97cc19ff', 0, 29, NULL, NULL, 6, 'english', 5, '[-0.062438965,0.047729492,0.008735657,-0.017852783,-0.01008606,0.07836914,0.046295166,-0.031219482,-0.03387451,0.042510986,0.034179688,-0.0005993843,0.016052246,0.013618469,0.023666382,0.030899048,0.037078857,0.025604248,0.10723877,-0.077941895,-0.011482239,-0.01776123,-0.08428955,-0.04751587,0.1463623,-0.006996155,-0.061035156,0.0030078888,-0.010375977,0.056610107,-0.059936523,0.026046753,-0.0126953125,-0.02911377,-0.060546875,0.0029296875,-0.0021476746,-0.014465332,-0.013145447,0.0053596497,0.021743774,-0.003921509,0.03942871,-0.02633667,-0.0018968582,-0.004875183,0.0030555725,0.09692383,-0.066345215,0.07043457,0.12207031,0.0054855347,0.0017194748,0.085876465,-0.03579712,0.024291992,0.019943237,-0.04196167,-0.017608643,-0.021942139,-0.032318115,-0.03793335,-0.044769287,0.035247803,0.034698486,-0.08673096,-0.008766174,0.027328491,-0.0050811768,-0.08862305,0.04888916,-0.022262573,0.078552246,-0.12548828,0.077697754,0.090270996,0.019165039,0.024765015,-0.03744507,-0.0135269165,-0.004047394,-0.009757996,0.035217285,-0.07336426,0.048797607,-0.042236328,0.011352539,0.025131226,0.037384033,0.10455322,0.008300781,-0.09539795,-0.012634277,-0.034301758,-0.07208252,-0.0062561035,-0.03894043,0.027114868,-0.008041382,0.058685303,0.00592041,0.0034999847,-0.012397766,-0.02268982,-0.05493164,-0.051574707,-0.047454834,-0.025680542,-0.00440979,-0.06768799,-0.08428955,-0.015197754,0.07946777,-0.021820068,-0.033203125,0.10888672,-0.06347656,0.0390625,0.052764893,-0.038391113,0.08898926,0.13537598,-0.11529541,0.043914795,-0.101135254,0.0284729,-0.03265381,-0,0.11279297,0.017547607,0.06341553,-0.014297485,0.05645752,-0.026626587,0.03302002,0.026168823,0.0024871826,-0.008323669,-0.0690918,0.04562378,0.00579834,-0.038848877,-0.026473999,-0.016204834,-0.034118652,0.051086426,0.04147339,0.057281494,0.089782715,-0.09918213,0.0018434525,0.036895752,0.040863037,-0.018981934,-0.011184692,-0.019363403,-0.04272461,0.0024356842,-0.023086548,0.026641846,0.11456299,-0.0048675537,-0.059295654,0.0066108704,0.010612488,-0.014663696,0.06488037,-0.090026855,-0.0003156662,-0.0236969,-0.07495117,-0.044433594,-0.056640625,-0.0072784424,0.052734375,-0.03564453,0.06524658,0.05014038,0.026260376,-0.04525757,-0.024780273,-0.018341064,0.07116699,0.029083252,-0.03781128,0.017715454,-0.021743774,-0.05105591,-0.04888916,-0.013412476,-0.023635864,-0.01751709,-0.12322998,0.047973633,0.13244629,0.05645752,-0.0055656433,0.04373169,-0.01651001,0.036987305,0.04421997,-0.06222534,-0.00945282,0.05493164,0.015808105,-0.0692749,0.06378174,0.028564453,0.0077285767,0.044311523,0.109191895,-0.018173218,0.03845215,0.04360962,-0.0073928833,0.07354736,0.06213379,-0.029800415,-0.0011434555,-0.032165527,0.07122803,0.039123535,0.04437256,0,-0.0340271,-0.042999268,-0.08459473,-0.02456665,-0.06524658,0.01838684,-0.01586914,0.10058594,0.0045433044,0.03970337,-0.032714844,0.07183838,-0.09088135,0.049224854,0.033355713,-0.037475586,0.012680054,0.04812622,-0.001701355,-0.033294678,0.072753906,0.09613037,0.025100708,-0.02420044,0.010101318,-0.0018959045,-0.0068130493,-0.05319214,-0.008430481,0.10559082,-0.033294678,-0.01737976,-0.13134766,-0.040405273,0.04611206,-0.052734375,-0.075683594,-0.02456665,0.025024414,0.074157715,0.0670166,-0.048095703,0.05810547,0.059173584,0.0670166,-0.08258057,0.0052871704,-0.03692627,0.08660889,0.008781433,-0.10461426,-0.076416016,-0.04699707,0.023910522,-0.09661865,0.007335663,-0.07598877,0.00030994415,0.0093688965,-0.04333496,-0.0131073,0.00983429,-0.011489868,-0.05432129,-0.05343628,-0.074523926,0.06225586,-0.043701172,0.085754395,0.05834961,0.06451416,0.07055664,-0.053497314,-0.06970215,-0.07904053,0.046417236,0.03111267,0.06750488,-0.07861328,-0.022598267,-0.02456665,-0.0143966675,0.0005259514,0.016143799,0.024734497,-0.014099121,0.024017334,0.04763794,0.035491943,-0.0010280609,-0.042175293,-0.033447266,0.015640259,0.0082092285,0.018859863,-0,0.024368286,0.113098145,-0.12768555,-0.0034828186,-0.0075569153,0.008644104,-0.04034424,0.0435791,0.020980835,-0.00032162666,0.07733154,-0.021011353,0.023727417,-0.05960083,-0.0093688965,0.055786133,-0.03466797,0.032470703,-0.028121948,-0.10205078,-0.008651733,0.050567627,-0.04434204,-0.010093689,-0.072387695,-0.029510498,0.07165527,0.050567627,0.054992676,0.019744873,-0.06549072,-0.01360321,0.010467529,-0.047027588,0.07531738,-0.012954712,0.043792725,-0.0017185211,0.014175415,0.018112183,0.0016641617,-0.03994751,0.006175995,0.015899658,-0.058685303,-0.055480957,-0.036590576,0.003446579,-0.056640625,-0.047302246,0.074157715,0.0116119385,-0.06561279,0.005832672,0.010887146,0.024658203,0.009216309,-0.038330078,-0.020706177,0.009429932,-0.099609375,-0.1182251,0.002149582,-0.0018863678]', '''bonus'':1 ''decemb'':5 ''paid'':3', 'Bonuses are paid in December.');

INSERT INTO public.passages_2 VALUES (2, 'acme', 10, 34, '95c7fb5c-5ab0-fb04-0fd1-a95784cadb2c', 0, 34, NULL, NULL, 17, 'english', 6, '[-0.05239868,0.13378906,-0.0018072128,0.09991455,-0.21655273,-0.027450562,-0.23864746,0.026748657,0.005241394,-0.09326172,0.26464844,-0.11419678,-0.091918945,-0.22106934,-0.04159546,0.09661865,-0.004337311,0.16625977,0.15332031,-0.01550293,0.16455078,0.10308838,-0.14733887,0.055541992,-0.083862305,-0.084350586,0.09082031,-0.023666382,0.05697632,0.16723633,0.044525146,0.006526947,-0.013282776,0.069885254,0.0848999,-0.21533203,-0.16662598,-0.027282715,0.068481445,-0.22570801,-0.073791504,-0.025894165,-0.07635498,0.1706543,-0.043548584,0.0340271,-0.18774414,0.26342773,-0.22827148,0.05947876,0.050689697,-0.0501709,0.20703125,0.08483887,0.22302246,-0.019561768,-0.034088135,0.07501221,0.019989014,-0.14160156,0.08068848,-0.0690918,-0.20654297,-0.0042419434]', '''chang'':4 ''monday'':6 ''night'':2 ''rota'':3', 'The night rota changes on Mondays.');

INSERT INTO public.passages_3 VALUES (3, 'acme', 11, 34, '95c7fb5c-5ab0-fb04-0fd1-a95784cadb2c', 0, 34, NULL, NULL, 17, 'english', 6, '[-0.05239868,0.13378906,-0.0018072128,0.09991455,-0.21655273,-0.027450562,-0.23864746,0.026748657,0.005241394,-0.09326172,0.26464844,-0.11419678,-0.091918945,-0.22106934,-0.04159546,0.09661865,-0.004337311,0.16625977,0.15332031,-0.01550293,0.16455078,0.10308838,-0.14733887,0.055541992,-0.083862305,-0.084350586,0.09082031,-0.023666382,0.05697632,0.16723633,0.044525146,0.006526947,-0.013282776,0.069885254,0.0848999,-0.21533203,-0.16662598,-0.027282715,0.068481445,-0.22570801,-0.073791504,-0.025894165,-0.07635498,0.1706543,-0.043548584,0.0340271,-0.18774414,0.26342773,-0.22827148,0.05947876,0.050689697,-0.0501709,0.20703125,0.08483887,0.22302246,-0.019561768,-0.034088135,0.07501221,0.019989014,-0.14160156,0.08068848,-0.0690918,-0.20654297,-0.0042419434]', '''chang'':4 ''monday'':6 ''night'':2 ''rota'':3', 'The night rota changes on Mondays.');

INSERT INTO public.receipts VALUES ('05d6916f-97a5-44bf-9a53-a75d1cdc49fc', 1, 'acme', 'warranty', 3, 'INDEXED', NULL, NULL, 1, 1, 0, 14, 0, 0, '2026-12-29 17:35:08.652036+00');
INSERT INTO public.receipts VALUES ('75da495e-42ff-4833-b24b-165a205b55cb', 1, 'acme', 'trocas', 1798565708792940, 'INDEXED', NULL, NULL, 1, 1, 0, 31, 0, 0, '2026-12-29 17:35:08.836257+00');
INSERT INTO public.receipts VALUES ('82667b43-3d63-414b-a382-7b008f3a6938', 1, 'acme', 'salaries', 1, 'INDEXED', NULL, NULL, 1, 1, 0, 6, 0, 0, '2026-12-29 17:35:08.893431+00');
INSERT INTO public.receipts VALUES ('b58d6f65-832c-4179-952e-23baf5163402', 1, 'acme', 'retired', 1, 'INDEXED', NULL, NULL, 1, 1, 0, 7, 0, 0, '2026-12-29 17:35:08.958975+00');
INSERT INTO public.receipts VALUES ('e6add5bd-5a66-410e-aa90-d14e7289eee8', 1, 'acme', 'retired', 2, 'DELETED', NULL, NULL, 0, 0, 0, 0, 0, 0, '2026-12-29 17:35:09.013192+00');
INSERT INTO public.receipts VALUES ('ed5e3688-d702-4dd0-8bff-439e1e06839a', 1, 'acme', 'retired-by-clock', 1798565709069108, 'INDEXED', NULL, NULL, 1, 1, 0, 7, 0, 0, '2026-12-29 17:35:09.094319+00');
INSERT INTO public.receipts VALUES ('5b8bc17d-0bda-4c83-8734-79e58c613c45', 1, 'acme', 'retired-by-clock', 1798565709119089, 'DELETED', NULL, NULL, 0, 0, 0, 0, 0, 0, '2026-12-29 17:35:09.130478+00');
INSERT INTO public.receipts VALUES ('e2b85fc9-ccf3-4607-9364-be7078366e67', 1, 'acme', 'hours.html', 1798565709190038, 'INDEXED', NULL, NULL, 1, 1, 0, 8, 0, 0, '2026-12-29 17:35:10.590685+00');
INSERT INTO public.receipts VALUES ('b5170a58-57b3-4553-bd7e-5a974ec65e2e', 1, 'acme', 'broken.pdf', 1798565710636655, 'FAILED', 'unreadable', 'The file is cut short or damaged: its end is missing', 0, 0, 0, 0, 0, 0, '2026-12-29 17:35:10.66999+00');
INSERT INTO public.receipts VALUES ('5c468a0c-3547-499a-83b7-4c98006a8e16', 1, 'acme', 'tied-delete', 3, 'INDEXED', NULL, NULL, 1, 1, 0, 9, 0, 0, '2026-12-29 17:35:10.73622+00');
INSERT INTO public.receipts VALUES ('c95e6c7c-e3ec-4d6f-98f2-6a0dde0d91f6', 1, 'acme', 'tied-delete', 3, 'FAILED', 'version_conflict', 'Version 3 was already applied with other content; send a higher version', 0, 0, 0, 0, 0, 0, '2026-12-29 17:35:10.785715+00');
INSERT INTO public.receipts VALUES ('32ee3545-81e5-4daa-8360-dab1c8273de4', 1, 'acme', 'versionless-delete', 3, 'INDEXED', NULL, NULL, 1, 1, 0, 7, 0, 0, '2026-12-29 17:35:10.832503+00');
INSERT INTO public.receipts VALUES ('660181ca-676c-4caf-9645-d846e8cf7683', 1, 'acme', 'versionless-delete', 1798565710860023, 'FAILED', 'version_kind_mismatch', 'The document has numbered versions and this write has none; send a version', 0, 0, 0, 0, 0, 0, '2026-12-29 17:35:10.876615+00');
INSERT INTO public.receipts VALUES ('85c0187d-ec7c-413e-bf74-dab7ad32ccee', 1, 'acme', 'tied-restriction', 3, 'INDEXED', NULL, NULL, 1, 1, 0, 6, 0, 0, '2026-12-29 17:35:10.931818+00');
INSERT INTO public.receipts VALUES ('2472934a-731f-4d70-a079-4f2165db7479', 1, 'acme', 'tied-restriction', 3, 'FAILED', 'version_conflict', 'Version 3 was already applied with other content; send a higher version', 0, 0, 0, 0, 0, 0, '2026-12-29 17:35:10.967943+00');
INSERT INTO public.receipts VALUES ('0c8b0c2a-c7fe-419c-88c3-e7eb45c40ad3', 2, 'acme', 'rota', 1, 'INDEXED', NULL, NULL, 1, 1, 0, 17, 0, 0, '2026-12-29 17:35:11.543563+00');

INSERT INTO public.traces OVERRIDING SYSTEM VALUE VALUES (1, '10de8e6a564e66d06fcce525a3e53634', '2026-12-29 17:35:10.994121+00', 'answer', 'acme', 'default', 'answered', 'miss', '{"at": "2026-12-29T17:35:10.994120588Z", "id": "10de8e6a564e66d06fcce525a3e53634", "flaw": null, "kind": "answer", "cache": "miss", "usage": {"cost": 0, "savedCost": 0, "inputTokens": 116, "savedTokens": 0, "outputTokens": 5, "embeddingTokens": 10}, "millis": 404.165373, "reason": null, "stages": {"cache": 5.611133, "check": 12.426776, "embed": 10.801558, "appraise": 38.070319, "generate": 47.290281, "retrieve": 44.03222}, "status": "answered", "tenant": "acme", "degraded": [], "collection": "default", "generation": 1, "passageIds": [1], "retrievalCache": "miss"}');

SELECT pg_catalog.setval('public.collections_id_seq', 2, true);

SELECT pg_catalog.setval('public.documents_key_seq', 42, true);

SELECT pg_catalog.setval('public.generations_id_seq', 3, true);

SELECT pg_catalog.setval('public.letter_events_id_seq', 4, true);

SELECT pg_catalog.setval('public.letters_id_seq', 5, true);

SELECT pg_catalog.setval('public.passages_id_seq', 11, true);

SELECT pg_catalog.setval('public.traces_number_seq', 1, true);

ALTER TABLE ONLY public.answer_leases
    ADD CONSTRAINT answer_leases_pkey PRIMARY KEY (key);

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_secret_sha256_key UNIQUE (secret_sha256);

ALTER TABLE ONLY public.awaited_generations
    ADD CONSTRAINT awaited_generations_pkey PRIMARY KEY (generation_id);

ALTER TABLE ONLY public.cached_answers
    ADD CONSTRAINT cached_answers_pkey PRIMARY KEY (key);

ALTER TABLE ONLY public.catalog_entries
    ADD CONSTRAINT catalog_entries_pkey PRIMARY KEY (collection_id, document_id, tenant);

ALTER TABLE ONLY public.catalog_sources
    ADD CONSTRAINT catalog_sources_pkey PRIMARY KEY (collection_id, name);

ALTER TABLE ONLY public.collections
    ADD CONSTRAINT collections_name_key UNIQUE (name);

ALTER TABLE ONLY public.collections
    ADD CONSTRAINT collections_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.costs
    ADD CONSTRAINT costs_pkey PRIMARY KEY (day, kind, tenant, collection, model);

ALTER TABLE ONLY public.debts
    ADD CONSTRAINT debts_pkey PRIMARY KEY (document_key, generation_id);

ALTER TABLE ONLY public.document_texts
    ADD CONSTRAINT document_texts_pkey PRIMARY KEY (document_key);

ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_collection_id_tenant_id_key UNIQUE (collection_id, tenant, id);

ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_pkey PRIMARY KEY (key);

ALTER TABLE ONLY public.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);

ALTER TABLE ONLY public.gate_verdicts
    ADD CONSTRAINT gate_verdicts_pkey PRIMARY KEY (generation_id);

ALTER TABLE ONLY public.generation_languages
    ADD CONSTRAINT generation_languages_pkey PRIMARY KEY (generation_id, language);

ALTER TABLE ONLY public.generations
    ADD CONSTRAINT generations_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.golden_sets
    ADD CONSTRAINT golden_sets_pkey PRIMARY KEY (collection_id);

ALTER TABLE ONLY public.lanes
    ADD CONSTRAINT lanes_pkey PRIMARY KEY (name);

ALTER TABLE ONLY public.letter_events
    ADD CONSTRAINT letter_events_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.letters
    ADD CONSTRAINT letters_body_sha256_key UNIQUE (body_sha256);

ALTER TABLE ONLY public.letters
    ADD CONSTRAINT letters_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.model_budgets
    ADD CONSTRAINT model_budgets_pkey PRIMARY KEY (model);

ALTER TABLE ONLY public.passages
    ADD CONSTRAINT passages_pkey PRIMARY KEY (tenant, id, generation_id);

ALTER TABLE ONLY public.passages_1
    ADD CONSTRAINT passages_1_pkey PRIMARY KEY (tenant, id, generation_id);

ALTER TABLE ONLY public.passages_2
    ADD CONSTRAINT passages_2_pkey PRIMARY KEY (tenant, id, generation_id);

ALTER TABLE ONLY public.passages_3
    ADD CONSTRAINT passages_3_pkey PRIMARY KEY (tenant, id, generation_id);

ALTER TABLE ONLY public.receipts
    ADD CONSTRAINT receipts_pkey PRIMARY KEY (write_id);

ALTER TABLE ONLY public.semantic_thresholds
    ADD CONSTRAINT semantic_thresholds_pkey PRIMARY KEY (collection_id);

ALTER TABLE ONLY public.spooled_chunks
    ADD CONSTRAINT spooled_chunks_pkey PRIMARY KEY (file_id, start);

ALTER TABLE ONLY public.spooled_files
    ADD CONSTRAINT spooled_files_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.sweeps
    ADD CONSTRAINT sweeps_pkey PRIMARY KEY (generation_id);

ALTER TABLE ONLY public.traces
    ADD CONSTRAINT traces_pkey PRIMARY KEY (number);

ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);

CREATE INDEX cached_answers_context_idx ON public.cached_answers USING btree (context) WHERE (context IS NOT NULL);

CREATE INDEX cached_answers_created_at_idx ON public.cached_answers USING btree (created_at);

CREATE INDEX cached_answers_document_keys_idx ON public.cached_answers USING gin (document_keys) WITH (fastupdate=off);

CREATE INDEX debts_generation_id_due_at_idx ON public.debts USING btree (generation_id, due_at);

CREATE INDEX documents_key_idx ON public.documents USING btree (key) WHERE ((groups IS NOT NULL) OR (withheld_version > 0));

CREATE INDEX flyway_schema_history_s_idx ON public.flyway_schema_history USING btree (success);

CREATE INDEX letter_events_letter_id_idx ON public.letter_events USING btree (letter_id);

CREATE INDEX letters_collection_tenant_document_id_idx ON public.letters USING btree (collection, tenant, document_id);

CREATE INDEX letters_lane_sent_at_idx ON public.letters USING btree (lane, sent_at) WHERE (NOT dead);

CREATE INDEX letters_leased_by_idx ON public.letters USING btree (leased_by) WHERE (leased_by IS NOT NULL);

CREATE INDEX letters_spool_id_idx ON public.letters USING btree (spool_id) WHERE (spool_id IS NOT NULL);

CREATE INDEX passages_document_key_idx ON ONLY public.passages USING btree (document_key);

CREATE INDEX passages_1_document_key_idx ON public.passages_1 USING btree (document_key);

CREATE INDEX passages_1_hnsw ON public.passages_1 USING hnsw (((embedding)::public.halfvec(384)) public.halfvec_ip_ops);

CREATE INDEX passages_tenant_hash_idx ON ONLY public.passages USING btree (tenant, hash);

CREATE INDEX passages_1_tenant_hash_idx ON public.passages_1 USING btree (tenant, hash);

CREATE INDEX passages_tenant_lexemes_idx ON ONLY public.passages USING gin (tenant, lexemes) WITH (gin_pending_list_limit='512');

CREATE INDEX passages_1_tenant_lexemes_idx ON public.passages_1 USING gin (tenant, lexemes) WITH (gin_pending_list_limit='512');

CREATE INDEX passages_2_document_key_idx ON public.passages_2 USING btree (document_key);

CREATE INDEX passages_2_hnsw ON public.passages_2 USING hnsw (((embedding)::public.halfvec(64)) public.halfvec_ip_ops);

CREATE INDEX passages_2_tenant_hash_idx ON public.passages_2 USING btree (tenant, hash);

CREATE INDEX passages_2_tenant_lexemes_idx ON public.passages_2 USING gin (tenant, lexemes) WITH (gin_pending_list_limit='512');

CREATE INDEX passages_3_document_key_idx ON public.passages_3 USING btree (document_key);

CREATE INDEX passages_3_hnsw ON public.passages_3 USING hnsw (((embedding)::public.halfvec(64)) public.halfvec_ip_ops);

CREATE INDEX passages_3_tenant_hash_idx ON public.passages_3 USING btree (tenant, hash);

CREATE INDEX passages_3_tenant_lexemes_idx ON public.passages_3 USING gin (tenant, lexemes) WITH (gin_pending_list_limit='512');

CREATE INDEX receipts_created_at_idx ON public.receipts USING btree (created_at);

CREATE INDEX spooled_files_collection_tenant_document_id_idx ON public.spooled_files USING btree (collection, tenant, document_id);

CREATE INDEX traces_at_idx ON public.traces USING btree (at);

CREATE INDEX traces_id_number_idx ON public.traces USING btree (id, number);

ALTER INDEX public.passages_document_key_idx ATTACH PARTITION public.passages_1_document_key_idx;

ALTER INDEX public.passages_pkey ATTACH PARTITION public.passages_1_pkey;

ALTER INDEX public.passages_tenant_hash_idx ATTACH PARTITION public.passages_1_tenant_hash_idx;

ALTER INDEX public.passages_tenant_lexemes_idx ATTACH PARTITION public.passages_1_tenant_lexemes_idx;

ALTER INDEX public.passages_document_key_idx ATTACH PARTITION public.passages_2_document_key_idx;

ALTER INDEX public.passages_pkey ATTACH PARTITION public.passages_2_pkey;

ALTER INDEX public.passages_tenant_hash_idx ATTACH PARTITION public.passages_2_tenant_hash_idx;

ALTER INDEX public.passages_tenant_lexemes_idx ATTACH PARTITION public.passages_2_tenant_lexemes_idx;

ALTER INDEX public.passages_document_key_idx ATTACH PARTITION public.passages_3_document_key_idx;

ALTER INDEX public.passages_pkey ATTACH PARTITION public.passages_3_pkey;

ALTER INDEX public.passages_tenant_hash_idx ATTACH PARTITION public.passages_3_tenant_hash_idx;

ALTER INDEX public.passages_tenant_lexemes_idx ATTACH PARTITION public.passages_3_tenant_lexemes_idx;

CREATE TRIGGER release_spooled_file AFTER DELETE ON public.letters FOR EACH ROW WHEN ((old.spool_id IS NOT NULL)) EXECUTE FUNCTION public.release_spooled_file();

ALTER TABLE ONLY public.awaited_generations
    ADD CONSTRAINT awaited_generations_generation_id_fkey FOREIGN KEY (generation_id) REFERENCES public.generations(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.catalog_sources
    ADD CONSTRAINT catalog_sources_collection_id_fkey FOREIGN KEY (collection_id) REFERENCES public.collections(id);

ALTER TABLE ONLY public.collections
    ADD CONSTRAINT collections_active_generation_id_fkey FOREIGN KEY (active_generation_id) REFERENCES public.generations(id);

ALTER TABLE ONLY public.collections
    ADD CONSTRAINT collections_previous_generation_id_fkey FOREIGN KEY (previous_generation_id) REFERENCES public.generations(id);

ALTER TABLE ONLY public.document_texts
    ADD CONSTRAINT document_texts_document_key_fkey FOREIGN KEY (document_key) REFERENCES public.documents(key) ON DELETE CASCADE;

ALTER TABLE ONLY public.gate_verdicts
    ADD CONSTRAINT gate_verdicts_generation_id_fkey FOREIGN KEY (generation_id) REFERENCES public.generations(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.generations
    ADD CONSTRAINT generations_collection_id_fkey FOREIGN KEY (collection_id) REFERENCES public.collections(id);

ALTER TABLE ONLY public.golden_sets
    ADD CONSTRAINT golden_sets_collection_id_fkey FOREIGN KEY (collection_id) REFERENCES public.collections(id);

ALTER TABLE ONLY public.semantic_thresholds
    ADD CONSTRAINT semantic_thresholds_collection_id_fkey FOREIGN KEY (collection_id) REFERENCES public.collections(id);

ALTER TABLE ONLY public.spooled_chunks
    ADD CONSTRAINT spooled_chunks_file_id_fkey FOREIGN KEY (file_id) REFERENCES public.spooled_files(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.sweeps
    ADD CONSTRAINT sweeps_generation_id_fkey FOREIGN KEY (generation_id) REFERENCES public.generations(id) ON DELETE CASCADE;

