SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.announced (
    posting_pk bigint NOT NULL,
    channel text NOT NULL,
    open boolean NOT NULL,
    content_hash text
);
CREATE TABLE public.changes (
    id bigint NOT NULL,
    source_id bigint NOT NULL,
    posting_pk bigint NOT NULL,
    run_id text NOT NULL,
    change text NOT NULL,
    before bigint,
    after bigint,
    at double precision NOT NULL,
    silent boolean NOT NULL
);
CREATE TABLE public.channels (
    name text NOT NULL,
    failures integer NOT NULL,
    failing_since double precision,
    last_error text,
    retry_at double precision,
    not_before double precision,
    reported boolean NOT NULL,
    last_sent double precision
);
CREATE TABLE public.evidence (
    digest text NOT NULL,
    body json NOT NULL
);
CREATE TABLE public.failing_nodes (
    node text NOT NULL,
    error text NOT NULL
);
CREATE TABLE public.handed (
    source text NOT NULL,
    job_id text,
    crashes integer NOT NULL,
    crashed_at double precision NOT NULL
);
CREATE TABLE public.host_turns (
    host text NOT NULL,
    at double precision NOT NULL,
    gap double precision NOT NULL
);
CREATE TABLE public.host_waits (
    host text NOT NULL,
    until double precision NOT NULL
);
CREATE TABLE public.jobs (
    id text NOT NULL,
    node text NOT NULL,
    state text NOT NULL,
    error text,
    lease_holder text,
    lease_until double precision
);
CREATE TABLE public.outbox (
    id bigint NOT NULL,
    channel text NOT NULL,
    kind text NOT NULL,
    source text,
    run_id text,
    posting_pk bigint,
    opening boolean NOT NULL,
    payload json NOT NULL,
    status text NOT NULL,
    attempts integer NOT NULL,
    last_error text,
    created_at double precision NOT NULL,
    digest_at double precision,
    due_at double precision NOT NULL,
    message_id text,
    failing_since double precision,
    sent_at double precision,
    lease_token text,
    lease_holder text,
    lease_until double precision
);
CREATE SEQUENCE public.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.outbox_id_seq OWNED BY public.outbox.id;
CREATE TABLE public.postings (
    source_id bigint NOT NULL,
    id text NOT NULL,
    first_seen double precision NOT NULL,
    pk bigint NOT NULL,
    version bigint,
    state text NOT NULL,
    title text,
    misses integer NOT NULL,
    missed_at double precision,
    closed_at double precision,
    held boolean NOT NULL,
    covered boolean NOT NULL,
    retired boolean NOT NULL,
    waits integer NOT NULL,
    reader text,
    row_hash text,
    content_hash text,
    link_hash text,
    read_at double precision,
    tried_at double precision,
    seen_at double precision,
    refreshed_at double precision,
    url_key text,
    repost_of text,
    repost_since double precision
);
CREATE TABLE public.robots (
    origin text NOT NULL,
    body text NOT NULL,
    fetched_at double precision NOT NULL
);
CREATE TABLE public.runs (
    id bigint NOT NULL,
    source_id bigint NOT NULL,
    run_id text NOT NULL,
    outcome text NOT NULL,
    baseline boolean NOT NULL,
    started_at double precision NOT NULL,
    finished_at double precision NOT NULL,
    listed integer NOT NULL,
    declared_total bigint,
    requests integer NOT NULL,
    open integer NOT NULL,
    reasons json NOT NULL,
    changes json NOT NULL,
    evidence_digest text,
    input_hash text,
    report json,
    job_id text,
    node text,
    code_version text
);
CREATE SEQUENCE public.runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.runs_id_seq OWNED BY public.runs.id;
CREATE TABLE public.schema_version (
    version integer NOT NULL
);
CREATE TABLE public.search (
    rowid bigint NOT NULL,
    words tsvector NOT NULL
);
CREATE TABLE public.shared_settings (
    digest text NOT NULL,
    body json NOT NULL
);
CREATE TABLE public.source_settings (
    name text NOT NULL,
    spider text NOT NULL,
    body json NOT NULL
);
CREATE TABLE public.sources (
    id bigint NOT NULL,
    name text NOT NULL,
    scope text,
    baseline_done boolean NOT NULL,
    partial_runs integer NOT NULL,
    last_applied double precision,
    last_run double precision,
    last_complete double precision,
    next_run double precision,
    degraded_runs integer NOT NULL,
    unhealthy_runs integer NOT NULL,
    broken_since double precision,
    reminded_at double precision,
    settings_hash text,
    reasons json,
    habits json,
    evidence_digest text,
    open integer NOT NULL,
    held integer NOT NULL,
    lease_token text,
    lease_holder text,
    lease_until double precision
);
CREATE SEQUENCE public.sources_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.sources_id_seq OWNED BY public.sources.id;
CREATE TABLE public.versions (
    id bigint NOT NULL,
    content json NOT NULL
);
ALTER TABLE ONLY public.outbox ALTER COLUMN id SET DEFAULT nextval('public.outbox_id_seq'::regclass);
ALTER TABLE ONLY public.runs ALTER COLUMN id SET DEFAULT nextval('public.runs_id_seq'::regclass);
ALTER TABLE ONLY public.sources ALTER COLUMN id SET DEFAULT nextval('public.sources_id_seq'::regclass);
INSERT INTO public.announced VALUES (3, 'hook', true, 'b098a5ecf918bdd65e9f');
INSERT INTO public.announced VALUES (53, 'hook', true, 'ec589785d452ded51c8a');
INSERT INTO public.announced VALUES (53, 'mail', true, 'ec589785d452ded51c8a');
INSERT INTO public.announced VALUES (54, 'hook', true, 'd865ab1398bd144eb8b9');
INSERT INTO public.announced VALUES (54, 'mail', true, 'd865ab1398bd144eb8b9');
INSERT INTO public.announced VALUES (55, 'hook', true, '83993e6ba47fad18fb65');
INSERT INTO public.announced VALUES (55, 'mail', true, '83993e6ba47fad18fb65');
INSERT INTO public.announced VALUES (4, 'hook', false, '37eb9716e28f27dc84eb');
INSERT INTO public.announced VALUES (21, 'hook', false, '5ee213522f919479b637');
INSERT INTO public.announced VALUES (56, 'hook', true, 'd4a834f8a4162055f87e');
INSERT INTO public.announced VALUES (56, 'mail', true, 'd4a834f8a4162055f87e');
INSERT INTO public.announced VALUES (57, 'hook', true, '37eb9716e28f27dc84eb');
INSERT INTO public.announced VALUES (57, 'mail', true, '37eb9716e28f27dc84eb');
INSERT INTO public.announced VALUES (59, 'hook', true, 'fae280c099134bf370c3');
INSERT INTO public.announced VALUES (59, 'mail', true, 'fae280c099134bf370c3');
INSERT INTO public.announced VALUES (60, 'hook', true, 'd24af4511f04bdf0df92');
INSERT INTO public.announced VALUES (60, 'mail', true, 'd24af4511f04bdf0df92');
INSERT INTO public.announced VALUES (61, 'hook', true, '0c74a0114c10cc4e31a7');
INSERT INTO public.announced VALUES (61, 'mail', true, '0c74a0114c10cc4e31a7');
INSERT INTO public.announced VALUES (6, 'hook', true, '4d8d0d688a90e8157ba6');
INSERT INTO public.changes VALUES (1, 2, 1, '363c522ed337', 'added', NULL, 1, 1772442000, true);
INSERT INTO public.changes VALUES (2, 1, 2, '0f47e9f7e9c0', 'added', NULL, 2, 1772442000, true);
INSERT INTO public.changes VALUES (3, 1, 3, '0f47e9f7e9c0', 'added', NULL, 3, 1772442000, true);
INSERT INTO public.changes VALUES (4, 1, 4, '0f47e9f7e9c0', 'added', NULL, 4, 1772442000, true);
INSERT INTO public.changes VALUES (5, 1, 5, '0f47e9f7e9c0', 'added', NULL, 5, 1772442000, true);
INSERT INTO public.changes VALUES (6, 5, 6, 'e3ad2d593284', 'added', NULL, 6, 1772442000, true);
INSERT INTO public.changes VALUES (7, 5, 7, 'e3ad2d593284', 'added', NULL, 7, 1772442000, true);
INSERT INTO public.changes VALUES (8, 6, 8, 'f712f132587d', 'added', NULL, 8, 1772442000, true);
INSERT INTO public.changes VALUES (9, 6, 9, 'f712f132587d', 'added', NULL, 9, 1772442000, true);
INSERT INTO public.changes VALUES (10, 7, 10, 'c98a90a13fe6', 'added', NULL, 10, 1772442000, true);
INSERT INTO public.changes VALUES (11, 7, 11, 'c98a90a13fe6', 'added', NULL, 11, 1772442000, true);
INSERT INTO public.changes VALUES (12, 8, 12, 'b352b9fbb54a', 'added', NULL, 12, 1772442000, true);
INSERT INTO public.changes VALUES (13, 8, 13, 'b352b9fbb54a', 'added', NULL, 13, 1772442000, true);
INSERT INTO public.changes VALUES (14, 8, 14, 'b352b9fbb54a', 'added', NULL, 14, 1772442000, true);
INSERT INTO public.changes VALUES (15, 8, 15, 'b352b9fbb54a', 'added', NULL, 15, 1772442000, true);
INSERT INTO public.changes VALUES (16, 8, 16, 'b352b9fbb54a', 'added', NULL, 16, 1772442000, true);
INSERT INTO public.changes VALUES (17, 4, 17, '26dcb23395e0', 'added', NULL, 17, 1772442000, true);
INSERT INTO public.changes VALUES (18, 4, 18, '26dcb23395e0', 'added', NULL, 18, 1772442000, true);
INSERT INTO public.changes VALUES (19, 3, 19, '0186f6827fc5', 'added', NULL, 19, 1772442000, true);
INSERT INTO public.changes VALUES (20, 3, 20, '0186f6827fc5', 'added', NULL, 20, 1772442000, true);
INSERT INTO public.changes VALUES (21, 3, 21, '0186f6827fc5', 'added', NULL, 21, 1772442000, true);
INSERT INTO public.changes VALUES (22, 9, 22, '6ed5c73c4c4c', 'added', NULL, 22, 1772442000, true);
INSERT INTO public.changes VALUES (23, 9, 23, '6ed5c73c4c4c', 'added', NULL, 23, 1772442000, true);
INSERT INTO public.changes VALUES (24, 9, 24, '6ed5c73c4c4c', 'added', NULL, 24, 1772442000, true);
INSERT INTO public.changes VALUES (25, 9, 25, '6ed5c73c4c4c', 'added', NULL, 25, 1772442000, true);
INSERT INTO public.changes VALUES (26, 10, 26, 'b44d3e40c76b', 'added', NULL, 26, 1772442000, true);
INSERT INTO public.changes VALUES (27, 10, 27, 'b44d3e40c76b', 'added', NULL, 27, 1772442000, true);
INSERT INTO public.changes VALUES (28, 11, 28, 'f96b41667a4c', 'added', NULL, 28, 1772442000, true);
INSERT INTO public.changes VALUES (29, 11, 29, 'f96b41667a4c', 'added', NULL, 29, 1772442000, true);
INSERT INTO public.changes VALUES (30, 11, 30, 'f96b41667a4c', 'added', NULL, 30, 1772442000, true);
INSERT INTO public.changes VALUES (31, 12, 31, '032e1c664521', 'added', NULL, 31, 1772442000, true);
INSERT INTO public.changes VALUES (32, 12, 32, '032e1c664521', 'added', NULL, 32, 1772442000, true);
INSERT INTO public.changes VALUES (33, 12, 33, '032e1c664521', 'added', NULL, 33, 1772442000, true);
INSERT INTO public.changes VALUES (34, 12, 34, '032e1c664521', 'added', NULL, 34, 1772442000, true);
INSERT INTO public.changes VALUES (35, 12, 35, '032e1c664521', 'added', NULL, 35, 1772442000, true);
INSERT INTO public.changes VALUES (36, 12, 36, '032e1c664521', 'added', NULL, 36, 1772442000, true);
INSERT INTO public.changes VALUES (37, 13, 37, 'd9491a1510a2', 'added', NULL, 37, 1772442000, true);
INSERT INTO public.changes VALUES (38, 13, 38, 'd9491a1510a2', 'added', NULL, 38, 1772442000, true);
INSERT INTO public.changes VALUES (39, 13, 39, 'd9491a1510a2', 'added', NULL, 39, 1772442000, true);
INSERT INTO public.changes VALUES (40, 13, 40, 'd9491a1510a2', 'added', NULL, 40, 1772442000, true);
INSERT INTO public.changes VALUES (41, 13, 41, 'd9491a1510a2', 'added', NULL, 41, 1772442000, true);
INSERT INTO public.changes VALUES (42, 13, 42, 'd9491a1510a2', 'added', NULL, 42, 1772442000, true);
INSERT INTO public.changes VALUES (43, 14, 43, 'e58f4013ceec', 'added', NULL, 43, 1772442000, true);
INSERT INTO public.changes VALUES (44, 14, 44, 'e58f4013ceec', 'added', NULL, 44, 1772442000, true);
INSERT INTO public.changes VALUES (45, 14, 45, 'e58f4013ceec', 'added', NULL, 45, 1772442000, true);
INSERT INTO public.changes VALUES (46, 14, 46, 'e58f4013ceec', 'added', NULL, 46, 1772442000, true);
INSERT INTO public.changes VALUES (47, 14, 47, 'e58f4013ceec', 'added', NULL, 47, 1772442000, true);
INSERT INTO public.changes VALUES (48, 15, 48, 'bd900d26f848', 'added', NULL, 48, 1772442000, true);
INSERT INTO public.changes VALUES (49, 15, 49, 'bd900d26f848', 'added', NULL, 49, 1772442000, true);
INSERT INTO public.changes VALUES (50, 15, 50, 'bd900d26f848', 'added', NULL, 50, 1772442000, true);
INSERT INTO public.changes VALUES (51, 15, 51, 'bd900d26f848', 'added', NULL, 51, 1772442000, true);
INSERT INTO public.changes VALUES (52, 1, 3, '5e1d6bc225e2', 'modified', 3, 52, 1772528400, false);
INSERT INTO public.changes VALUES (53, 1, 53, '5e1d6bc225e2', 'added', NULL, 53, 1772528400, false);
INSERT INTO public.changes VALUES (54, 1, 54, '5e1d6bc225e2', 'added', NULL, 54, 1772528400, false);
INSERT INTO public.changes VALUES (55, 1, 4, '5e1d6bc225e2', 'pending_delete', NULL, NULL, 1772528400, false);
INSERT INTO public.changes VALUES (56, 8, 55, '1e8f440731f3', 'added', NULL, 55, 1772528400, false);
INSERT INTO public.changes VALUES (57, 3, 21, '2f99a7e18ef6', 'pending_delete', NULL, NULL, 1772528400, false);
INSERT INTO public.changes VALUES (58, 11, 30, '919a35e2c551', 'pending_delete', NULL, NULL, 1772528400, true);
INSERT INTO public.changes VALUES (59, 1, 4, 'd5bb2e23c3e7', 'deleted', 4, NULL, 1772874000, false);
INSERT INTO public.changes VALUES (60, 3, 21, '7a20f0cbebd8', 'deleted', 21, NULL, 1772874000, false);
INSERT INTO public.changes VALUES (61, 11, 30, 'f8f098dbff14', 'deleted', 30, NULL, 1772874000, true);
INSERT INTO public.changes VALUES (62, 14, 56, 'da3a4bf87579', 'added', NULL, 56, 1772874000, false);
INSERT INTO public.changes VALUES (63, 1, 57, 'dcb142119e3f', 'added', NULL, 57, 1773306000, false);
INSERT INTO public.changes VALUES (64, 1, 5, 'dcb142119e3f', 'pending_delete', NULL, NULL, 1773306000, false);
INSERT INTO public.changes VALUES (65, 6, 8, '0ebeb6fa24ad', 'pending_delete', NULL, NULL, 1773306000, false);
INSERT INTO public.changes VALUES (66, 6, 9, '0ebeb6fa24ad', 'pending_delete', NULL, NULL, 1773306000, false);
INSERT INTO public.changes VALUES (67, 3, 21, 'dac37913a4e3', 'fetch_failed', NULL, NULL, 1773306000, false);
INSERT INTO public.changes VALUES (68, 11, 29, 'bbd2d80111ca', 'pending_delete', NULL, NULL, 1773306000, true);
INSERT INTO public.changes VALUES (69, 15, 58, 'a8ffa764dc63', 'fetch_failed', NULL, NULL, 1773306000, false);
INSERT INTO public.changes VALUES (70, 4, 59, '31f5c5825636', 'added', NULL, 58, 1773306600, false);
INSERT INTO public.changes VALUES (71, 12, 60, 'cfe29578fbfd', 'added', NULL, 59, 1773307200, false);
INSERT INTO public.changes VALUES (72, 7, 61, 'c54058835477', 'added', NULL, 60, 1773307200, false);
INSERT INTO public.changes VALUES (73, 5, 6, '1069a1d195e1', 'modified', 6, 61, 1773307200, false);
INSERT INTO public.changes VALUES (74, 16, 62, 'first', 'added', NULL, 62, 1773307200, true);
INSERT INTO public.changes VALUES (75, 16, 63, 'first', 'added', NULL, 63, 1773307200, true);
INSERT INTO public.changes VALUES (76, 16, 64, 'first', 'fetch_failed', NULL, NULL, 1773307200, true);
INSERT INTO public.channels VALUES ('mail', 0, NULL, NULL, NULL, NULL, false, 1773306000);
INSERT INTO public.channels VALUES ('hook', 1, 1773306600, '127.0.0.1:39451 answered 503 Service Unavailable', 1773306625.8209894, NULL, false, 1773306000);
INSERT INTO public.evidence VALUES ('3fbe4e2e73d58ef73dd7', '{"pages":[{"url":"https://boards-api.greenhouse.io/v1/boards/broken/jobs?content=true&pay_transparency=true","status":200,"rows":1,"body_hash":"7da7e061422b3a67","total":1}],"end":"one reply holds the whole board","excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('1c17b6646958b3113bc6', '{"pages":[{"url":"https://boards-api.greenhouse.io/v1/boards/acme/jobs?content=true&pay_transparency=true","status":200,"rows":4,"body_hash":"6893b3dd8228f2f2","total":4}],"end":"one reply holds the whole board","excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('ee7ac1d7685416d1273b', '{"pages":[{"url":"https://api.lever.co/v0/postings/lever?mode=json","status":200,"rows":2,"body_hash":"6712ebdd591d2048"}],"end":"one reply holds the whole board","excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('4fb7b3e48907522437a7', '{"pages":[{"url":"https://api.eu.lever.co/v0/postings/emptied?mode=json","status":200,"rows":2,"body_hash":"06e51131ebe28283"}],"end":"one reply holds the whole board","excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('310542f5691bac89e56a', '{"pages":[{"url":"https://kranich.jobs.personio.de/xml?language=en","status":200,"rows":2,"body_hash":"0a6ef56722d97079"}],"end":"one reply holds the whole board","excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('0a8c672acc1a7755e7eb', '{"pages":[{"url":"https://html.example/html","status":200,"rows":5,"body_hash":"a079b75ad29115eb"}],"end":"the last page leads to no other","excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('efbeeae08798c6db60e7', '{"pages":[{"url":"https://wombat.fa.ap1.oraclecloud.com/hcmRestApi/resources/latest/recruitingCEJobRequisitions?onlyData=true&expand=requisitionList.secondaryLocations&finder=findReqs;siteNumber=CX_2,limit=200,offset=0,sortBy=POSTING_DATES_DESC","status":200,"rows":2,"body_hash":"b9212b2e952801ad","total":2}],"end":"every page up to the declared total was read","excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('b4e88841eb15798351b5', '{"pages":[{"url":"https://orrery.wd3.myworkdayjobs.com/wday/cxs/orrery/Careers/jobs","status":200,"rows":3,"body_hash":"d3c61c9feae03b9a","total":3}],"end":"the declared total was reached","excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('670088bb04313d5a1c94', '{"pages":[{"url":"https://detailed.example/detailed","status":200,"rows":4,"body_hash":"19d085e58738a468"}],"end":"the last page leads to no other","excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('66a8ea7c4a048e2b02c2', '{"pages":[{"url":"https://linkless.example/linkless","status":200,"rows":2,"body_hash":"e9fb2baecd5b5a28"}],"end":"the last page leads to no other","excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('8e180141808d92a702fd', '{"pages":[{"url":"https://moved.example/moved","status":200,"rows":3,"body_hash":"d082c201a90bea4d"}],"end":"the last page leads to no other","excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('5f14077bdebe5b8f50c1', '{"pages":[{"url":"https://json.example/json?key=${BOARD_KEY}&country=pt","status":200,"rows":6,"body_hash":"f1b77eafcc3f3fd4","total":6}],"end":"one reply holds it all","excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('7a65928a76b5c162c572', '{"pages":[{"url":"https://jsonld.example/jsonld","status":200,"rows":6,"body_hash":"952f54b9dc4a63e1"}],"end":"one page holds the whole board","excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('f1b3d26ce2fc9b94d14d', '{"pages":[{"url":"https://feed.example/feed/${BOARD_KEY}/jobs.rss","status":200,"rows":5,"body_hash":"efba4b9bd198a1d8"}],"end":null,"excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('a7d67d80ebcbf4c93950', '{"pages":[{"url":"https://sitemap.example/sitemap.xml","status":200,"rows":5,"body_hash":"d9a340ce1459a704"}],"end":"every sitemap was read to its end","excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('41fc281c7689d4dde07d', '{"pages":[{"url":"https://boards-api.greenhouse.io/v1/boards/broken/jobs?content=true&pay_transparency=true","status":500,"rows":0,"body_hash":"e4b25fa6808310ca"}],"end":null,"excerpt":"Something went wrong","failed_details":{}}');
INSERT INTO public.evidence VALUES ('4797ccd438b3dd0be125', '{"pages":[{"url":"https://boards-api.greenhouse.io/v1/boards/acme/jobs?content=true&pay_transparency=true","status":200,"rows":5,"body_hash":"830d48a0d221a2ff","total":5}],"end":"one reply holds the whole board","excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('0eda01095f0486bcb398', '{"pages":[{"url":"https://html.example/html","status":200,"rows":6,"body_hash":"6540b10129789adb"}],"end":"the last page leads to no other","excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('34d82050303eaeddd398', '{"pages":[{"url":"https://orrery.wd3.myworkdayjobs.com/wday/cxs/orrery/Careers/jobs","status":200,"rows":2,"body_hash":"1ba8cba9ac5b3164","total":2}],"end":"the declared total was reached","excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('9672e3a220501e769384', '{"pages":[{"url":"https://moved.example/moved?team=works","status":200,"rows":2,"body_hash":"fd3bf0ab75225bd3"}],"end":"the last page leads to no other","excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('a289d31f4ae5b19f1d84', '{"pages":[{"url":"https://feed.example/feed/${BOARD_KEY}/jobs.rss","status":200,"rows":6,"body_hash":"7b033dba12097d68"}],"end":null,"excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('eff0257c9e537a6d4ec4', '{"pages":[{"url":"https://boards-api.greenhouse.io/v1/boards/acme/jobs?content=true&pay_transparency=true","status":200,"rows":5,"body_hash":"60e192bbddf4fd55","total":5}],"end":"one reply holds the whole board","excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('6634399c1df7c9052e86', '{"pages":[{"url":"https://api.eu.lever.co/v0/postings/emptied?mode=json","status":200,"rows":0,"body_hash":"831154110e30ac6a","empty":"Lever sent an empty list of postings"}],"end":"one reply holds the whole board","excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('7d26a44f13cc334fe71a', '{"pages":[{"url":"https://orrery.wd3.myworkdayjobs.com/wday/cxs/orrery/Careers/jobs","status":200,"rows":3,"body_hash":"d3c61c9feae03b9a","total":3}],"end":"the declared total was reached","excerpt":null,"failed_details":{"R12":"http_error: HTTP 500 Internal Server Error"}}');
INSERT INTO public.evidence VALUES ('06ab59a4d5b5edae33aa', '{"pages":[{"url":"https://moved.example/moved?team=mill","status":200,"rows":1,"body_hash":"626e3693c6c8c18d"}],"end":"the last page leads to no other","excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('08e262ec38f4db803e9d', '{"pages":[{"url":"https://sitemap.example/sitemap.xml","status":200,"rows":6,"body_hash":"14fbd047f5dc2dfc"}],"end":"every sitemap was read to its end","excerpt":null,"failed_details":{"https://sitemap.example/sitemap/jobs/175":"http_error: HTTP 500 Internal Server Error"}}');
INSERT INTO public.evidence VALUES ('4081bca6340ee42e9712', '{"pages":[{"url":"https://wombat.fa.ap1.oraclecloud.com/hcmRestApi/resources/latest/recruitingCEJobRequisitions?onlyData=true&expand=requisitionList.secondaryLocations&finder=findReqs;siteNumber=CX_2,limit=200,offset=0,sortBy=POSTING_DATES_DESC","status":200,"rows":3,"body_hash":"8fb9cd63f16c1eda","total":3}],"end":"every page up to the declared total was read","excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('0fe566b46d9702d702c8', '{"pages":[{"url":"https://json.example/json?key=${BOARD_KEY}&country=pt","status":200,"rows":7,"body_hash":"d0d2f793e7270373","total":7}],"end":"one reply holds it all","excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('06c40e393c22077f9741', '{"pages":[{"url":"https://kranich.jobs.personio.de/xml?language=en","status":200,"rows":3,"body_hash":"6e0b8b6a9493d8d7"}],"end":"one reply holds the whole board","excerpt":null,"failed_details":{}}');
INSERT INTO public.evidence VALUES ('6b641f225d2b568bba45', '{"pages":[{"url":"https://api.lever.co/v0/postings/lever?mode=json","status":200,"rows":2,"body_hash":"74542b7819db8aa9"}],"end":"one reply holds the whole board","excerpt":null,"failed_details":{}}');
INSERT INTO public.outbox VALUES (3, 'mail', 'added', 'greenhouse', '5e1d6bc225e2', 53, true, '{"posting":{"source":"greenhouse","id":"5","title":"R&D Engineer 5","url":"https://acme.example/careers?gh_jid=5","company":"Acme","locations":["Remote"],"department":"Works","employment_type":null,"workplace":"remote","salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 5.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z","state":"active","misses":0,"first_seen":"2026-03-03T09:00:00Z","last_seen":"2026-03-03T09:00:00Z","last_refreshed":"2026-03-03T09:00:00Z","repost":null},"before":null}', 'sent', 1, NULL, 1772528400, 1772611200, 1772611200, 'msg_3325a5d5ba454826bd1f14777f428182', NULL, 1772874000, NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (5, 'mail', 'added', 'greenhouse', '5e1d6bc225e2', 54, true, '{"posting":{"source":"greenhouse","id":"6","title":"C++ Developer 6","url":"https://acme.example/careers?gh_jid=6","company":"Acme","locations":["Lisbon"],"department":"Works","employment_type":null,"workplace":null,"salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 6.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z","state":"active","misses":0,"first_seen":"2026-03-03T09:00:00Z","last_seen":"2026-03-03T09:00:00Z","last_refreshed":"2026-03-03T09:00:00Z","repost":null},"before":null}', 'sent', 1, NULL, 1772528400, 1772611200, 1772611200, 'msg_3325a5d5ba454826bd1f14777f428182', NULL, 1772874000, NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (2, 'hook', 'added', 'greenhouse', '5e1d6bc225e2', 53, true, '{"posting":{"source":"greenhouse","id":"5","title":"R&D Engineer 5","url":"https://acme.example/careers?gh_jid=5","company":"Acme","locations":["Remote"],"department":"Works","employment_type":null,"workplace":"remote","salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 5.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z","state":"active","misses":0,"first_seen":"2026-03-03T09:00:00Z","last_seen":"2026-03-03T09:00:00Z","last_refreshed":"2026-03-03T09:00:00Z","repost":null},"before":null}', 'sent', 2, NULL, 1772528400, NULL, 1772528400, 'msg_f02d58ca452d48debe238dedefd2131a', 1772528400, 1772528400, NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (6, 'hook', 'added', 'html', '1e8f440731f3', 55, true, '{"posting":{"source":"html","id":"https://html.example/html/jobs/view?id=106&lang=en","title":"C++ Developer 106","url":"https://html.example/html/jobs/view?id=106&lang=en&utm_source=list","company":null,"locations":["Montréal, QC"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null,"state":"active","misses":0,"first_seen":"2026-03-03T09:00:00Z","last_seen":"2026-03-03T09:00:00Z","last_refreshed":"2026-03-03T09:00:00Z","repost":null},"before":null}', 'sent', 3, NULL, 1772528400, NULL, 1772528400, 'msg_24252a5f5fc34975b9cad2dc9c0fafb8', 1772528400, 1772528400, NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (10, 'hook', 'added', 'greenhouse', 'dcb142119e3f', 57, true, '{"posting":{"source":"greenhouse","id":"1003","title":"后端工程师 3","url":"https://acme.example/careers?gh_jid=1003","company":"Acme","locations":["Lisbon"],"department":"Works","employment_type":null,"workplace":null,"salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 3.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z","state":"active","misses":0,"first_seen":"2026-03-12T09:00:00Z","last_seen":"2026-03-12T09:00:00Z","last_refreshed":"2026-03-12T09:00:00Z","repost":{"id":"3","first_seen":"2026-03-02T09:00:00Z"}},"before":null}', 'sent', 1, NULL, 1773306000, NULL, 1773306000, 'msg_2246c21cbb9841679ec1d41d87d630a1', NULL, 1773306000, NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (14, 'hook', 'added', 'oracle', '31f5c5825636', 59, true, '{"posting":{"source":"oracle","id":"22","title":"Café Manager 22","url":"https://wombat.fa.ap1.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX_2/job/22","company":null,"locations":["Montréal, QC"],"department":null,"employment_type":null,"workplace":"onsite","salary":null,"description":"Build gears & clocks, lot 22.\n\n- SQL","posted_at":"2026-02-04T00:00:00Z","state":"active","misses":0,"first_seen":"2026-03-12T09:10:00Z","last_seen":"2026-03-12T09:10:00Z","last_refreshed":"2026-03-12T09:10:00Z","repost":null},"before":null}', 'pending', 1, '127.0.0.1:39451 answered 503 Service Unavailable', 1773306600, NULL, 1773306600, 'msg_eccc69e47e5c424cb4215c8182b89100', 1773306600, NULL, NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (19, 'mail', 'added', 'personio', 'c54058835477', 61, true, '{"posting":{"source":"personio","id":"42","title":"Café Manager 42","url":"https://kranich.jobs.personio.de/job/42","company":null,"locations":["Lisbon"],"department":null,"employment_type":"Part-time","workplace":null,"salary":null,"description":"Tasks\n\nBuild gears & clocks, lot 42.\n\n- SQL","posted_at":null,"state":"active","misses":0,"first_seen":"2026-03-12T09:20:00Z","last_seen":"2026-03-12T09:20:00Z","last_refreshed":"2026-03-12T09:20:00Z","repost":null},"before":null}', 'pending', 0, NULL, 1773307200, 1773388800, 1773388800, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (20, 'hook', 'modified', 'lever', '1069a1d195e1', 6, false, '{"posting":{"source":"lever","id":"0a1b2c3d-30","title":"R&D Engineer 30","url":"https://jobs.lever.co/lever/0a1b2c3d-30","company":"Tarnwick","locations":["Lisbon"],"department":null,"employment_type":"Full-time","workplace":"hybrid","salary":{"min_minor":4000,"max_minor":5500,"currency":"USD","period":"hour","text":null},"description":"Build gears & clocks, lot 30.\n\n- SQL\n\nNow with a sabbatical.","posted_at":"2026-02-02T02:40:00Z","state":"active","misses":0,"first_seen":"2026-03-02T09:00:00Z","last_seen":"2026-03-12T09:20:00Z","last_refreshed":"2026-03-12T09:20:00Z","repost":null},"before":{"title":"R&D Engineer 30","url":"https://jobs.lever.co/lever/0a1b2c3d-30","company":"Tarnwick","locations":["Lisbon"],"department":null,"employment_type":"Full-time","workplace":"hybrid","salary":{"min_minor":4000,"max_minor":5500,"currency":"USD","period":"hour","text":null},"description":"Build gears & clocks, lot 30.\n\n- SQL","posted_at":"2026-02-02T02:40:00Z"}}', 'pending', 0, NULL, 1773307200, NULL, 1773307200, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (18, 'hook', 'added', 'personio', 'c54058835477', 61, true, '{"posting":{"source":"personio","id":"42","title":"Café Manager 42","url":"https://kranich.jobs.personio.de/job/42","company":null,"locations":["Lisbon"],"department":null,"employment_type":"Part-time","workplace":null,"salary":null,"description":"Tasks\n\nBuild gears & clocks, lot 42.\n\n- SQL","posted_at":null,"state":"active","misses":0,"first_seen":"2026-03-12T09:20:00Z","last_seen":"2026-03-12T09:20:00Z","last_refreshed":"2026-03-12T09:20:00Z","repost":null},"before":null}', 'dropped', 0, NULL, 1773307200, NULL, 1773307200, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (1, 'hook', 'modified', 'greenhouse', '5e1d6bc225e2', 3, false, '{"posting":{"source":"greenhouse","id":"2","title":"Café Manager 2","url":"https://acme.example/careers?gh_jid=2","company":"Acme","locations":["Remote"],"department":"Works","employment_type":null,"workplace":"remote","salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 2.\n\n- SQL\n\nNow with a sabbatical.","posted_at":"2026-02-01T15:00:00Z","state":"active","misses":0,"first_seen":"2026-03-02T09:00:00Z","last_seen":"2026-03-03T09:00:00Z","last_refreshed":"2026-03-03T09:00:00Z","repost":null},"before":{"title":"Café Manager 2","url":"https://acme.example/careers?gh_jid=2","company":"Acme","locations":["Remote"],"department":"Works","employment_type":null,"workplace":"remote","salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 2.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z"}}', 'sent', 2, NULL, 1772528400, NULL, 1772528400, 'msg_f02d58ca452d48debe238dedefd2131a', 1772528400, 1772528400, NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (4, 'hook', 'added', 'greenhouse', '5e1d6bc225e2', 54, true, '{"posting":{"source":"greenhouse","id":"6","title":"C++ Developer 6","url":"https://acme.example/careers?gh_jid=6","company":"Acme","locations":["Lisbon"],"department":"Works","employment_type":null,"workplace":null,"salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 6.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z","state":"active","misses":0,"first_seen":"2026-03-03T09:00:00Z","last_seen":"2026-03-03T09:00:00Z","last_refreshed":"2026-03-03T09:00:00Z","repost":null},"before":null}', 'failed', 3, '127.0.0.1:39451 answered 400 Bad Request', 1772528400, NULL, 1772528400, 'msg_4db4d384699e4e55bcc87dfabd1b0af1', 1772528400, NULL, NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (8, 'hook', 'deleted', 'greenhouse', 'd5bb2e23c3e7', 4, false, '{"posting":{"source":"greenhouse","id":"3","title":"后端工程师 3","url":"https://acme.example/careers?gh_jid=3","company":"Acme","locations":["Lisbon"],"department":"Works","employment_type":null,"workplace":null,"salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 3.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z","state":"deleted","misses":2,"first_seen":"2026-03-02T09:00:00Z","last_seen":"2026-03-02T09:00:00Z","last_refreshed":"2026-03-02T09:00:00Z","repost":null},"before":null}', 'sent', 1, NULL, 1772874000, NULL, 1772874000, 'msg_d6d9cb96fc9c4e0b934bef3f6db6dab4', NULL, 1772874000, NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (9, 'hook', 'deleted', 'workday', '7a20f0cbebd8', 21, false, '{"posting":{"source":"workday","id":"R12","title":"Café Manager 12","url":"https://orrery.wd3.myworkdayjobs.com/Careers/job/Oslo/Opening_R12","company":"Orrery AS","locations":["Lisbon","Oslo"],"department":null,"employment_type":"Full-time","workplace":null,"salary":null,"description":"Build gears & clocks, lot 12.\n\n- SQL","posted_at":"2026-02-03T00:00:00Z","state":"deleted","misses":2,"first_seen":"2026-03-02T09:00:00Z","last_seen":"2026-03-02T09:00:00Z","last_refreshed":"2026-03-02T09:00:00Z","repost":null},"before":null}', 'sent', 1, NULL, 1772874000, NULL, 1772874000, 'msg_d6d9cb96fc9c4e0b934bef3f6db6dab4', NULL, 1772874000, NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (7, 'mail', 'added', 'html', '1e8f440731f3', 55, true, '{"posting":{"source":"html","id":"https://html.example/html/jobs/view?id=106&lang=en","title":"C++ Developer 106","url":"https://html.example/html/jobs/view?id=106&lang=en&utm_source=list","company":null,"locations":["Montréal, QC"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null,"state":"active","misses":0,"first_seen":"2026-03-03T09:00:00Z","last_seen":"2026-03-03T09:00:00Z","last_refreshed":"2026-03-03T09:00:00Z","repost":null},"before":null}', 'sent', 1, NULL, 1772528400, 1772611200, 1772611200, 'msg_3325a5d5ba454826bd1f14777f428182', NULL, 1772874000, NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (11, 'mail', 'added', 'greenhouse', 'dcb142119e3f', 57, true, '{"posting":{"source":"greenhouse","id":"1003","title":"后端工程师 3","url":"https://acme.example/careers?gh_jid=1003","company":"Acme","locations":["Lisbon"],"department":"Works","employment_type":null,"workplace":null,"salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 3.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z","state":"active","misses":0,"first_seen":"2026-03-12T09:00:00Z","last_seen":"2026-03-12T09:00:00Z","last_refreshed":"2026-03-12T09:00:00Z","repost":{"id":"3","first_seen":"2026-03-02T09:00:00Z"}},"before":null}', 'pending', 0, NULL, 1773306000, 1773388800, 1773388800, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (13, 'mail', 'source_broken', 'broken', '010498abc213', NULL, false, '{"health":{"reasons":[{"code":"http_error","message":"The board answered with an error (HTTP 500 Internal Server Error). No action is needed, unless it lasts: the board is tried again by itself."}],"last_complete":"2026-03-02T09:00:00Z","since":"2026-03-12T09:00:00Z","unhealthy_runs":3,"reminder":false}}', 'sent', 1, NULL, 1773306000, NULL, 1773306000, 'msg_b17563e4c1004e73abac7ce6410f7171', NULL, 1773306000, NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (12, 'hook', 'source_broken', 'broken', '010498abc213', NULL, false, '{"health":{"reasons":[{"code":"http_error","message":"The board answered with an error (HTTP 500 Internal Server Error). No action is needed, unless it lasts: the board is tried again by itself."}],"last_complete":"2026-03-02T09:00:00Z","since":"2026-03-12T09:00:00Z","unhealthy_runs":3,"reminder":false}}', 'sent', 1, NULL, 1773306000, NULL, 1773306000, 'msg_cafa619603b84cfaa787c075c666cee7', NULL, 1773306000, NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (15, 'mail', 'added', 'oracle', '31f5c5825636', 59, true, '{"posting":{"source":"oracle","id":"22","title":"Café Manager 22","url":"https://wombat.fa.ap1.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX_2/job/22","company":null,"locations":["Montréal, QC"],"department":null,"employment_type":null,"workplace":"onsite","salary":null,"description":"Build gears & clocks, lot 22.\n\n- SQL","posted_at":"2026-02-04T00:00:00Z","state":"active","misses":0,"first_seen":"2026-03-12T09:10:00Z","last_seen":"2026-03-12T09:10:00Z","last_refreshed":"2026-03-12T09:10:00Z","repost":null},"before":null}', 'pending', 0, NULL, 1773306600, 1773388800, 1773388800, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (16, 'hook', 'added', 'json', 'cfe29578fbfd', 60, true, '{"posting":{"source":"json","id":"https://json.example/json/jobs/view?id=146&lang=en","title":"C++ Developer 146","url":"https://json.example/json/jobs/view?id=146&lang=en&utm_source=list","company":null,"locations":["Remote"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 146.\n\n- SQL","posted_at":null,"state":"active","misses":0,"first_seen":"2026-03-12T09:20:00Z","last_seen":"2026-03-12T09:20:00Z","last_refreshed":"2026-03-12T09:20:00Z","repost":null},"before":null}', 'pending', 0, NULL, 1773307200, NULL, 1773307200, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (17, 'mail', 'added', 'json', 'cfe29578fbfd', 60, true, '{"posting":{"source":"json","id":"https://json.example/json/jobs/view?id=146&lang=en","title":"C++ Developer 146","url":"https://json.example/json/jobs/view?id=146&lang=en&utm_source=list","company":null,"locations":["Remote"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 146.\n\n- SQL","posted_at":null,"state":"active","misses":0,"first_seen":"2026-03-12T09:20:00Z","last_seen":"2026-03-12T09:20:00Z","last_refreshed":"2026-03-12T09:20:00Z","repost":null},"before":null}', 'pending', 0, NULL, 1773307200, 1773388800, 1773388800, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.postings VALUES (2, '60', 1772442000, 1, 1, 'active', 'R&D Engineer 60', 0, NULL, NULL, false, false, false, 0, '644a8d5dc4673b824b97', '21dc12e92e58797f', 'eee1793421c833faaed8', 'fb7edacd10bc2d0f0a1a', 1772442000, NULL, NULL, NULL, 'e53bf93f8a315270ebae', NULL, NULL);
INSERT INTO public.postings VALUES (1, '1', 1772442000, 2, 2, 'active', 'C++ Developer 1', 0, NULL, NULL, false, false, false, 0, '644a8d5dc4673b824b97', 'c4a9ce452d7d75d2', 'd47cf9017e132e9bd26e', '94775f698386a31889e9', 1772442000, NULL, NULL, NULL, 'cf69d1d94a77f48a7e9d', NULL, NULL);
INSERT INTO public.postings VALUES (5, '0a1b2c3d-31', 1772442000, 7, 7, 'active', 'C++ Developer 31', 0, NULL, NULL, false, false, false, 0, 'be27e60d1ff2cc795df8', 'dbb81fce5680f35f', '90867fea480a64adfd31', '18b7eb56c6f0232f0324', 1772442000, NULL, NULL, NULL, '77c1aa61d0030984a1f2', NULL, NULL);
INSERT INTO public.postings VALUES (7, '40', 1772442000, 10, 10, 'active', 'R&D Engineer 40', 0, NULL, NULL, false, false, false, 0, '36e078391dd60b61a8ac', '17c2158c7d77a696', '6a2d894be0aed721e7d4', '84754539bc5913a9b3c1', 1772442000, NULL, NULL, NULL, '9869efe58f8708cb9ce5', NULL, NULL);
INSERT INTO public.postings VALUES (7, '41', 1772442000, 11, 11, 'active', 'C++ Developer 41', 0, NULL, NULL, false, false, false, 0, '36e078391dd60b61a8ac', 'c84c8e69da40e58f', '2b630e1d1ed04084b528', '4c01c499a3d4640f5804', 1772442000, NULL, NULL, NULL, 'c7007801f571071e977a', NULL, NULL);
INSERT INTO public.postings VALUES (8, 'https://html.example/html/jobs/100', 1772442000, 12, 12, 'active', 'R&D Engineer 100', 0, NULL, NULL, false, false, false, 0, '6d715839c25f09a2cf5f', '9ecefcf0281d8c80', '2d061bba8adbee096f80', '9058a97e993a935a8e77', 1772442000, NULL, NULL, NULL, '9918750b1b4e0606eaf5', NULL, NULL);
INSERT INTO public.postings VALUES (8, 'https://html.example/html/jobs/view?id=101&lang=en', 1772442000, 13, 13, 'active', 'C++ Developer 101', 0, NULL, NULL, false, false, false, 0, '6d715839c25f09a2cf5f', '9fe618fc82ee1889', '812e2067e6b161aca1c4', 'c0b37f5f7019d113d1ad', 1772442000, NULL, NULL, NULL, 'c7f273b16346f2f656d1', NULL, NULL);
INSERT INTO public.postings VALUES (8, 'https://html.example/html/jobs/102?ref=board', 1772442000, 14, 14, 'active', 'Café Manager 102', 0, NULL, NULL, false, false, false, 0, '6d715839c25f09a2cf5f', '6a0c3299a6ea76e2', 'ae8799c438eb71b14ad6', '8ade12dcab6699c07316', 1772442000, NULL, NULL, NULL, '30c07509e82f3cc09523', NULL, NULL);
INSERT INTO public.postings VALUES (8, 'https://html.example/html/jobs/caf%C3%A9-103', 1772442000, 15, 15, 'active', '后端工程师 103', 0, NULL, NULL, false, false, false, 0, '6d715839c25f09a2cf5f', 'e3b815409d1e7675', 'f81e53a093b145c76441', 'd2742fae3f1a00c7a62b', 1772442000, NULL, NULL, NULL, 'f4b6144538521305b93a', NULL, NULL);
INSERT INTO public.postings VALUES (8, 'https://html.example/html/jobs#/opening/104', 1772442000, 16, 16, 'active', 'Analyst (m/w/d) 104', 0, NULL, NULL, false, false, false, 0, '6d715839c25f09a2cf5f', 'bbd4cea680c164fb', '948b1dc34a86e9b3f709', '265a287829f9dbc4636b', 1772442000, NULL, NULL, NULL, '323c32a562f169461473', NULL, NULL);
INSERT INTO public.postings VALUES (10, 'R&D Engineer 120 | Lisbon', 1772442000, 26, 26, 'active', 'R&D Engineer 120', 0, NULL, NULL, false, false, false, 0, 'f7f59799a77a75be1077', 'e4834dd6e1bfa0ff', 'fdbb8a5fe9d395c380ce', '25090bd11f524d810c6a', 1772442000, NULL, NULL, NULL, 'e1ca149e4e0aa248690f', NULL, NULL);
INSERT INTO public.postings VALUES (10, 'Café Manager 122 | Remote', 1772442000, 27, 27, 'active', 'Café Manager 122', 0, NULL, NULL, false, false, false, 0, 'f7f59799a77a75be1077', 'c1ead4916be13d17', 'ba55da91ea0d50439adb', '25090bd11f524d810c6a', 1772442000, NULL, NULL, NULL, 'e1ca149e4e0aa248690f', NULL, NULL);
INSERT INTO public.postings VALUES (11, 'https://moved.example/moved/jobs/130', 1772442000, 28, 28, 'active', 'R&D Engineer 130', 0, NULL, NULL, false, false, false, 0, '6d715839c25f09a2cf5f', '5f32102b0a0df68c', '3856a707f46714e46b4a', 'b8f48d070f280ae0ca48', 1772442000, NULL, NULL, NULL, 'd121350a200cf1e0763f', NULL, NULL);
INSERT INTO public.postings VALUES (12, 'https://json.example/json/jobs/140', 1772442000, 31, 31, 'active', 'R&amp;D Engineer 140', 0, NULL, NULL, false, false, false, 0, '5808965292f8b902c99c', '032295840cc07bfa', 'c1f4314a21e4742d3076', 'a8fd6717da8b318204fc', 1772442000, NULL, NULL, NULL, 'ab9c25d2d5079479439b', NULL, NULL);
INSERT INTO public.postings VALUES (12, 'https://json.example/json/jobs/view?id=141&lang=en', 1772442000, 32, 32, 'active', 'C++ Developer 141', 0, NULL, NULL, false, false, false, 0, '5808965292f8b902c99c', '0d8a237df24526f6', '471ffd87d1de3114bec2', 'e9c2a76e8084f7ab6200', 1772442000, NULL, NULL, NULL, '83c0f6cfaa887008cb47', NULL, NULL);
INSERT INTO public.postings VALUES (3, 'R10', 1772442000, 19, 19, 'active', 'R&D Engineer 10', 0, NULL, NULL, false, false, false, 0, '541b3e1a990fef733078', 'fed363bae66ee5bf', '894e1861efcbaa3b48c1', '48f3e2fbb23858f02b3a', 1773306000, NULL, NULL, NULL, 'ec78ed5670905300402b', NULL, NULL);
INSERT INTO public.postings VALUES (3, 'R11', 1772442000, 20, 20, 'active', 'C++ Developer 11', 0, NULL, NULL, false, false, false, 0, '541b3e1a990fef733078', '8bc7f4ebac467635', '7d7c31e61adf6129bea1', '5ffa7eaf207633ab533e', 1773306000, NULL, NULL, NULL, '28da225ccc818cb15367', NULL, NULL);
INSERT INTO public.postings VALUES (11, 'https://moved.example/moved/jobs/132?ref=board', 1772442000, 30, 30, 'deleted', 'Café Manager 132', 2, 1772528400, 1772874000, false, false, true, 0, '6d715839c25f09a2cf5f', '38ec985c1bf31c1b', '481de2703f1a3a6f648d', 'e7b8c941f2cf72e02c71', 1772442000, NULL, 1772442000, 1772442000, '8a25f10e701f076d4b13', NULL, NULL);
INSERT INTO public.postings VALUES (4, '20', 1772442000, 17, 17, 'active', 'R&D Engineer 20', 0, NULL, NULL, false, false, false, 0, '9ba7624ed3869876df4a', '4cb06bbbb3de9b40', 'c3011d33bee23a0b2dbe', '3e4514f18d42b7ab7b45', 1773306000, NULL, NULL, 1773306000, '5eae2f1ddb0a18192b94', NULL, NULL);
INSERT INTO public.postings VALUES (1, '4', 1772442000, 5, 5, 'pending_delete', 'Analyst (m/w/d) 4', 1, 1773306000, NULL, false, false, false, 0, '644a8d5dc4673b824b97', '0f107bdddd01f7a0', 'd3f9ec077e6681d61217', '946f0beee0e141967128', 1772442000, NULL, 1772874000, 1772874000, '0f901eeec7f2c1d9b528', NULL, NULL);
INSERT INTO public.postings VALUES (6, '0a1b2c3d-50', 1772442000, 8, 8, 'pending_delete', 'R&D Engineer 50', 1, 1773306000, NULL, true, false, false, 0, '1358f018f33b52d25afe', '45cb7ad792485eef', '4c5cc0aae4aa1981eb46', '5a139558315341cfb42b', 1772442000, NULL, 1772874000, 1772874000, 'c00af41df589a2e38e77', NULL, NULL);
INSERT INTO public.postings VALUES (6, '0a1b2c3d-51', 1772442000, 9, 9, 'pending_delete', 'C++ Developer 51', 1, 1773306000, NULL, true, false, false, 0, '1358f018f33b52d25afe', '10c395eadf8cb94b', '2f0de2a4bd0400776379', 'aad2b058aed991ed1842', 1772442000, NULL, 1772874000, 1772874000, 'f45987ccc35bde69a675', NULL, NULL);
INSERT INTO public.postings VALUES (11, 'https://moved.example/moved/jobs/view?id=131&lang=en', 1772442000, 29, 29, 'pending_delete', 'C++ Developer 131', 1, 1773306000, NULL, false, false, true, 0, '6d715839c25f09a2cf5f', 'd0cfcb8bfcec02d7', '50570330b9f4d6c35b98', 'dee2c19765b0a70600ac', 1772442000, NULL, 1772874000, 1772874000, '7e1c17fea8d64f1e7c60', NULL, NULL);
INSERT INTO public.postings VALUES (9, 'https://detailed.example/detailed/jobs/110', 1772442000, 22, 22, 'active', 'R&D Engineer 110', 0, NULL, NULL, false, false, false, 0, '804e6657d78b1a0bc5a5', 'aa70c7fa9f71d459', '34b79d9c04e14ef67634', '99469286f38f6c6c2514', 1773306000, NULL, NULL, NULL, '1e9f7a375bcf134238a9', NULL, NULL);
INSERT INTO public.postings VALUES (4, '21', 1772442000, 18, 18, 'active', 'C++ Developer 21', 0, NULL, NULL, false, false, false, 0, '9ba7624ed3869876df4a', '904ae0dd0919938d', '6bce00f669a1b377f935', 'e99fd4e57e0ba477892d', 1773306000, NULL, NULL, 1773306000, 'e1fa5442d90f462db5bd', NULL, NULL);
INSERT INTO public.postings VALUES (5, '0a1b2c3d-30', 1772442000, 6, 61, 'active', 'R&D Engineer 30', 0, NULL, NULL, false, false, false, 0, 'be27e60d1ff2cc795df8', 'faea92a4946f0614', '4d8d0d688a90e8157ba6', '486533d52733fbfe1725', 1773307200, NULL, NULL, NULL, '8d56c06c929e2f42e930', NULL, NULL);
INSERT INTO public.postings VALUES (9, 'https://detailed.example/detailed/jobs/view?id=111&lang=en', 1772442000, 23, 23, 'active', 'C++ Developer 111', 0, NULL, NULL, false, false, false, 0, '804e6657d78b1a0bc5a5', '2cc05b6874e87917', '6f7bb906fc1959863d7f', '127dfa6aa14f6974b412', 1773306000, NULL, NULL, NULL, '2243e5a3d1a758cf5e89', NULL, NULL);
INSERT INTO public.postings VALUES (9, 'https://detailed.example/detailed/jobs/112', 1772442000, 24, 24, 'active', 'Café Manager 112', 0, NULL, NULL, false, false, false, 0, '804e6657d78b1a0bc5a5', '87ee15e8731e76b9', '3106a4f8052cdd27b91d', 'c59dadb109f79557d95a', 1773306000, NULL, NULL, NULL, '3bffa9ddedae9eb10a39', NULL, NULL);
INSERT INTO public.postings VALUES (12, 'https://json.example/json/jobs/142?ref=board', 1772442000, 33, 33, 'active', 'Café Manager 142', 0, NULL, NULL, false, false, false, 0, '5808965292f8b902c99c', '85d3ebe6a0376aca', 'c1e695fd7dadc7860369', '20ad5417335ba8456258', 1772442000, NULL, NULL, NULL, 'dfed4c64400cfc9c43af', NULL, NULL);
INSERT INTO public.postings VALUES (12, 'https://json.example/json/jobs/caf%C3%A9-143', 1772442000, 34, 34, 'active', '后端工程师 143', 0, NULL, NULL, false, false, false, 0, '5808965292f8b902c99c', '5e98c2794e2f72eb', 'e73b2c0041b614d869df', 'fb89e76b4d693012467b', 1772442000, NULL, NULL, NULL, 'acb208877e96c3edf69f', NULL, NULL);
INSERT INTO public.postings VALUES (12, 'https://json.example/json/jobs#/opening/144', 1772442000, 35, 35, 'active', 'Analyst (m/w/d) 144', 0, NULL, NULL, false, false, false, 0, '5808965292f8b902c99c', 'cedbbfa4e1aed92f', 'eca105169f84266beca8', 'ae274ba58feeb69c913e', 1772442000, NULL, NULL, NULL, 'c70356e1005aae41e4b6', NULL, NULL);
INSERT INTO public.postings VALUES (12, 'R&amp;D Engineer 145 | Montréal, QC', 1772442000, 36, 36, 'active', 'R&amp;D Engineer 145', 0, NULL, NULL, false, false, false, 0, '5808965292f8b902c99c', '93db41f2516438ee', '0d3458bfc444ac1619e2', 'ca0a3c0a0906688aab9d', 1772442000, NULL, NULL, NULL, '4773d7b2f559d0a37fe7', NULL, NULL);
INSERT INTO public.postings VALUES (13, 'https://jsonld.example/jsonld/jobs/150', 1772442000, 37, 37, 'active', 'R&D Engineer 150', 0, NULL, NULL, false, false, false, 0, 'b3798e2372dee6bd8099', '347eb424c9deae38', '4a7ec3ab3472bfec3f2c', '5dd57bca6eaedfc3ba25', 1772442000, NULL, NULL, NULL, '350cd879e5e1c877b451', NULL, NULL);
INSERT INTO public.postings VALUES (13, 'https://jsonld.example/jsonld/jobs/view?id=151&lang=en', 1772442000, 38, 38, 'active', 'C++ Developer 151', 0, NULL, NULL, false, false, false, 0, 'b3798e2372dee6bd8099', '38c929055b8859a4', 'f53efa228525af51f189', 'ca77950bf5ab2b77256f', 1772442000, NULL, NULL, NULL, 'f1ebdd9cb4db0af1342a', NULL, NULL);
INSERT INTO public.postings VALUES (13, 'https://jsonld.example/jsonld/jobs/152?ref=board', 1772442000, 39, 39, 'active', 'Café Manager 152', 0, NULL, NULL, false, false, false, 0, 'b3798e2372dee6bd8099', 'bf86564a463ba5d0', '5d1e17b02fe172659e60', '0daab3e9dca00df8f36c', 1772442000, NULL, NULL, NULL, '6e8dd319ce8e11ef3ea8', NULL, NULL);
INSERT INTO public.postings VALUES (13, 'https://jsonld.example/jsonld/jobs/caf%C3%A9-153', 1772442000, 40, 40, 'active', '后端工程师 153', 0, NULL, NULL, false, false, false, 0, 'b3798e2372dee6bd8099', 'acd47a587fe91bb7', '1b10095935eab587adca', '786d8970a39b0ce7aab2', 1772442000, NULL, NULL, NULL, 'f73acf5bb29fa3a4a5d4', NULL, NULL);
INSERT INTO public.postings VALUES (13, 'https://jsonld.example/jsonld/jobs#/opening/154', 1772442000, 41, 41, 'active', 'Analyst (m/w/d) 154', 0, NULL, NULL, false, false, false, 0, 'b3798e2372dee6bd8099', 'f7cbd0594a758e63', '23b813f53b3538c55123', '33807daa81525dada854', 1772442000, NULL, NULL, NULL, '81202b9aef07f666898a', NULL, NULL);
INSERT INTO public.postings VALUES (13, 'R&D Engineer 155 | Remote', 1772442000, 42, 42, 'active', 'R&D Engineer 155', 0, NULL, NULL, false, false, false, 0, 'b3798e2372dee6bd8099', '5c1fba84eac09e0c', '310e5265ac7cfe3eabf8', 'e4a5a7011d5f8699e903', 1772442000, NULL, NULL, NULL, '362f5a0fbde02eee87bf', NULL, NULL);
INSERT INTO public.postings VALUES (14, 'https://feed.example/feed/jobs/160', 1772442000, 43, 43, 'active', 'R&D Engineer 160', 0, NULL, NULL, false, false, false, 0, 'c7ebf17952589077a4ca', '9b418314085271c6', 'e7712486e92e8def74cf', '013f508242ff932ed9a6', 1772442000, NULL, NULL, NULL, 'c844fd9e46f0add4a5c2', NULL, NULL);
INSERT INTO public.postings VALUES (14, 'https://feed.example/feed/jobs/view?id=161&lang=en', 1772442000, 44, 44, 'active', 'C++ Developer 161', 0, NULL, NULL, false, false, false, 0, 'c7ebf17952589077a4ca', '1ed86dcd248faed6', '2d043897b951fa41e1c0', '65a5390cda69df13bfce', 1772442000, NULL, NULL, NULL, 'cf005a23b39637bb2e8b', NULL, NULL);
INSERT INTO public.postings VALUES (14, 'https://feed.example/feed/jobs/162?ref=board', 1772442000, 45, 45, 'active', 'Café Manager 162', 0, NULL, NULL, false, false, false, 0, 'c7ebf17952589077a4ca', '9f1bb9f0ba2c3ef9', 'e204070a07057da9a4d4', '0ef64191803a1fe2b0b3', 1772442000, NULL, NULL, NULL, '6440e53be845f3ed397c', NULL, NULL);
INSERT INTO public.postings VALUES (14, 'https://feed.example/feed/jobs/caf%C3%A9-163', 1772442000, 46, 46, 'active', '后端工程师 163', 0, NULL, NULL, false, false, false, 0, 'c7ebf17952589077a4ca', 'a7cebc862953ce02', '953882691b3ea7e7a3ff', '4b668d2923ec7ce80f4f', 1772442000, NULL, NULL, NULL, 'ac74b43ffb4d01fb9afc', NULL, NULL);
INSERT INTO public.postings VALUES (14, 'https://feed.example/feed/jobs#/opening/164', 1772442000, 47, 47, 'active', 'Analyst (m/w/d) 164', 0, NULL, NULL, false, false, false, 0, 'c7ebf17952589077a4ca', '5aad8743958b9b12', '53db648abfa72156ca54', '5543366d52dc18bdae85', 1772442000, NULL, NULL, NULL, '4ce8ffb679fd24e33460', NULL, NULL);
INSERT INTO public.postings VALUES (1, '2', 1772442000, 3, 52, 'active', 'Café Manager 2', 0, NULL, NULL, false, false, false, 0, '644a8d5dc4673b824b97', 'b27754d7485866e5', 'b098a5ecf918bdd65e9f', '4aebf90799f917cc0af5', 1772528400, NULL, NULL, NULL, 'c54ad53dfe6ff41fea6c', NULL, NULL);
INSERT INTO public.postings VALUES (1, '5', 1772528400, 53, 53, 'active', 'R&D Engineer 5', 0, NULL, NULL, false, false, false, 0, '644a8d5dc4673b824b97', 'af82675a63d3a8fc', 'ec589785d452ded51c8a', '451bc6a2b7d2a44266e0', 1772528400, NULL, NULL, NULL, '9526b70f3e515ef82111', NULL, NULL);
INSERT INTO public.postings VALUES (1, '6', 1772528400, 54, 54, 'active', 'C++ Developer 6', 0, NULL, NULL, false, false, false, 0, '644a8d5dc4673b824b97', '467995b1e882b174', 'd865ab1398bd144eb8b9', 'ab3478ec62005cb15138', 1772528400, NULL, NULL, NULL, '17a820121694481bcbe6', NULL, NULL);
INSERT INTO public.postings VALUES (8, 'https://html.example/html/jobs/view?id=106&lang=en', 1772528400, 55, 55, 'active', 'C++ Developer 106', 0, NULL, NULL, false, false, false, 0, '6d715839c25f09a2cf5f', 'b94cbc9d6f68dba4', '83993e6ba47fad18fb65', 'b236996c16bf8f34bd4a', 1772528400, NULL, NULL, NULL, '84c01d0847c6d1a5278a', NULL, NULL);
INSERT INTO public.postings VALUES (3, 'R12', 1772442000, 21, 21, 'restore_pending', 'Café Manager 12', 0, NULL, 1772874000, false, false, false, 0, '541b3e1a990fef733078', 'c5f9699ef34a5359', '5ee213522f919479b637', 'a8ebbf5b349b6e031130', 1772442000, 1773306000, NULL, 1772442000, '815ce2e6b50161e5c4c5', NULL, NULL);
INSERT INTO public.postings VALUES (9, 'https://detailed.example/detailed/jobs/caf%C3%A9-113', 1772442000, 25, 25, 'active', '后端工程师 113', 0, NULL, NULL, false, false, false, 0, '804e6657d78b1a0bc5a5', '0402fabd6c9662e6', 'a035ac21feb438ab4f7b', '27cdf70e25d8b4268856', 1773306000, NULL, NULL, NULL, '41269b1f70093c023325', NULL, NULL);
INSERT INTO public.postings VALUES (15, 'https://sitemap.example/sitemap/jobs/170', 1772442000, 48, 48, 'active', 'R&D Engineer 170', 0, NULL, NULL, false, false, false, 0, 'a4bbcd30018020ef9646', '997cf2fc6ad4f893', '7577da2d2ffcc0c8f4c2', 'dbb34f92c46636d56e13', 1773306000, NULL, NULL, NULL, '3e7817989d037832dd76', NULL, NULL);
INSERT INTO public.postings VALUES (15, 'https://sitemap.example/sitemap/jobs/view?id=171&lang=en', 1772442000, 49, 49, 'active', 'C++ Developer 171', 0, NULL, NULL, false, false, false, 0, 'a4bbcd30018020ef9646', '8c69754760786a96', '502f1c847545546ef56f', 'e313f4c0808cba293aa3', 1773306000, NULL, NULL, NULL, 'ccb5760c90e7a7895c18', NULL, NULL);
INSERT INTO public.postings VALUES (1, '3', 1772442000, 4, 4, 'deleted', '后端工程师 3', 2, 1772528400, 1772874000, false, false, false, 0, '644a8d5dc4673b824b97', '25d4cc4d91921748', '37eb9716e28f27dc84eb', 'e112f5461daa820afb2f', 1772442000, NULL, 1772442000, 1772442000, '71c54890bfd46cec442c', NULL, NULL);
INSERT INTO public.postings VALUES (15, 'https://sitemap.example/sitemap/jobs/172?ref=board', 1772442000, 50, 50, 'active', 'Café Manager 172', 0, NULL, NULL, false, false, false, 0, 'a4bbcd30018020ef9646', '7c725b498a40f0a0', '6dd85c2de06e172e7945', 'c4acf34d838acd6cb1ae', 1773306000, NULL, NULL, NULL, '1a2a13c176bc8a29b038', NULL, NULL);
INSERT INTO public.postings VALUES (15, 'https://sitemap.example/sitemap/jobs/caf%C3%A9-173', 1772442000, 51, 51, 'active', '后端工程师 173', 0, NULL, NULL, false, false, false, 0, 'a4bbcd30018020ef9646', '49a20e4e43bdb234', 'ea6bfb2feb5c73172a3e', '5f3564bae6464b54fcfd', 1773306000, NULL, NULL, NULL, 'caba53640be0ac5b1b25', NULL, NULL);
INSERT INTO public.postings VALUES (14, 'https://acme.example/careers?gh_jid=5', 1772874000, 56, 56, 'active', 'R&D Engineer 5', 0, NULL, NULL, false, false, false, 0, 'c7ebf17952589077a4ca', '4309111ad52ca54a', 'd4a834f8a4162055f87e', '1fe59f00a9fdb3f83ff6', 1772874000, NULL, NULL, NULL, '9526b70f3e515ef82111', NULL, NULL);
INSERT INTO public.postings VALUES (15, 'https://sitemap.example/sitemap/about', 1772442000, 52, NULL, 'remembered', NULL, 0, NULL, NULL, false, false, false, 0, NULL, 'c251e4856438ab6c', NULL, NULL, NULL, 1772874000, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.postings VALUES (1, '1003', 1773306000, 57, 57, 'active', '后端工程师 3', 0, NULL, NULL, false, false, false, 0, '644a8d5dc4673b824b97', '5588632eb93e49f2', '37eb9716e28f27dc84eb', '151fe9b5025c9de4aa36', 1773306000, NULL, NULL, NULL, 'fd1c6b6900db2c3b47d0', '3', 1772442000);
INSERT INTO public.postings VALUES (15, 'https://sitemap.example/sitemap/jobs/175', 1773306000, 58, NULL, 'remembered', NULL, 0, NULL, NULL, false, false, false, 1, NULL, NULL, NULL, NULL, NULL, 1773306000, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.postings VALUES (4, '22', 1773306600, 59, 58, 'active', 'Café Manager 22', 0, NULL, NULL, false, false, false, 0, '9ba7624ed3869876df4a', '887db40f90dc84b4', 'fae280c099134bf370c3', '054dd2a080ee8233523a', 1773306600, NULL, NULL, NULL, '4efb825074423253be5f', NULL, NULL);
INSERT INTO public.postings VALUES (12, 'https://json.example/json/jobs/view?id=146&lang=en', 1773307200, 60, 59, 'active', 'C++ Developer 146', 0, NULL, NULL, false, false, false, 0, '5808965292f8b902c99c', '9e784c2828ff7f7c', 'd24af4511f04bdf0df92', '53ff3536b82f53b98fe5', 1773307200, NULL, NULL, NULL, '377c2b551badc712d4ca', NULL, NULL);
INSERT INTO public.postings VALUES (7, '42', 1773307200, 61, 60, 'active', 'Café Manager 42', 0, NULL, NULL, false, false, false, 0, '36e078391dd60b61a8ac', '234d61d0c7911a91', '0c74a0114c10cc4e31a7', 'da8c5b9abb3b0ffeb815', 1773307200, NULL, NULL, NULL, '1356e39a1ed2e16889ae', NULL, NULL);
INSERT INTO public.postings VALUES (16, 'job', 1773307200, 62, 62, 'active', 'Archivist', 0, NULL, NULL, false, false, false, 0, 'import', NULL, '6b14b8f050a23e0d195c', '3a23e0ae3e4c5d54a068', 1773307200, NULL, NULL, NULL, '25ed6d436c7ce2b8ac17', NULL, NULL);
INSERT INTO public.postings VALUES (16, 'product', 1773307200, 63, 63, 'active', 'Kettle', 0, NULL, NULL, false, false, false, 0, 'import', NULL, 'bde4cdcc0eb955bfeb81', 'eca5647513976148b360', 1773307200, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.postings VALUES (16, 'unread', 1773307200, 64, NULL, 'remembered', NULL, 0, NULL, NULL, false, true, false, 1, NULL, NULL, NULL, NULL, NULL, 1773307200, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.robots VALUES ('http://127.0.0.1:48377', '', 1773306000);
INSERT INTO public.runs VALUES (1, 2, '363c522ed337', 'complete', true, 1772442000, 1772442000, 1, 1, 1, 1, '[]', '{"added":1}', '3fbe4e2e73d58ef73dd7', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (2, 1, '0f47e9f7e9c0', 'complete', true, 1772442000, 1772442000, 4, 4, 1, 4, '[]', '{"added":4}', '1c17b6646958b3113bc6', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (3, 5, 'e3ad2d593284', 'complete', true, 1772442000, 1772442000, 2, NULL, 1, 2, '[]', '{"added":2}', 'ee7ac1d7685416d1273b', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (4, 6, 'f712f132587d', 'complete', true, 1772442000, 1772442000, 2, NULL, 1, 2, '[]', '{"added":2}', '4fb7b3e48907522437a7', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (5, 7, 'c98a90a13fe6', 'complete', true, 1772442000, 1772442000, 2, NULL, 1, 2, '[]', '{"added":2}', '310542f5691bac89e56a', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (6, 8, 'b352b9fbb54a', 'complete', true, 1772442000, 1772442000, 5, NULL, 1, 5, '[]', '{"added":5}', '0a8c672acc1a7755e7eb', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (7, 4, '26dcb23395e0', 'complete', true, 1772442000, 1772442000, 2, 2, 3, 2, '[]', '{"added":2}', 'efbeeae08798c6db60e7', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (8, 3, '0186f6827fc5', 'complete', true, 1772442000, 1772442000, 3, 3, 4, 3, '[]', '{"added":3}', 'b4e88841eb15798351b5', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (9, 9, '6ed5c73c4c4c', 'complete', true, 1772442000, 1772442000, 4, NULL, 5, 4, '[]', '{"added":4}', '670088bb04313d5a1c94', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (10, 10, 'b44d3e40c76b', 'complete', true, 1772442000, 1772442000, 2, NULL, 1, 2, '[]', '{"added":2}', '66a8ea7c4a048e2b02c2', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (11, 11, 'f96b41667a4c', 'complete', true, 1772442000, 1772442000, 3, NULL, 1, 3, '[]', '{"added":3}', '8e180141808d92a702fd', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (12, 12, '032e1c664521', 'complete', true, 1772442000, 1772442000, 6, 6, 1, 6, '[]', '{"added":6}', '5f14077bdebe5b8f50c1', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (13, 13, 'd9491a1510a2', 'complete', true, 1772442000, 1772442000, 6, NULL, 1, 6, '[]', '{"added":6}', '7a65928a76b5c162c572', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (14, 14, 'e58f4013ceec', 'partial', true, 1772442000, 1772442000, 5, NULL, 1, 5, '[{"code":"window","message":"Only the latest postings are visible, so closings cannot be seen (it is a feed). No action is needed: new postings are still found."}]', '{"added":5}', 'f1b3d26ce2fc9b94d14d', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (15, 15, 'bd900d26f848', 'complete', true, 1772442000, 1772442000, 4, NULL, 6, 4, '[]', '{"added":4}', 'a7d67d80ebcbf4c93950', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (16, 2, 'b42e21aca813', 'degraded', false, 1772528400, 1772528400, 0, NULL, 1, 1, '[{"code":"http_error","message":"The board answered with an error (HTTP 500 Internal Server Error). No action is needed, unless it lasts: the board is tried again by itself."}]', '{}', '41fc281c7689d4dde07d', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (17, 1, '5e1d6bc225e2', 'complete', false, 1772528400, 1772528400, 5, 5, 1, 6, '[]', '{"added":2,"modified":1,"unchanged":2,"pending_delete":1}', '4797ccd438b3dd0be125', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (18, 5, '99a4764be14c', 'complete', false, 1772528400, 1772528400, 2, NULL, 1, 2, '[]', '{"unchanged":2}', 'ee7ac1d7685416d1273b', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (19, 6, 'a2b0e7defae6', 'complete', false, 1772528400, 1772528400, 2, NULL, 1, 2, '[]', '{"unchanged":2}', '4fb7b3e48907522437a7', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (20, 7, 'f8fe4a9bcada', 'complete', false, 1772528400, 1772528400, 2, NULL, 1, 2, '[]', '{"unchanged":2}', '310542f5691bac89e56a', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (21, 8, '1e8f440731f3', 'complete', false, 1772528400, 1772528400, 6, NULL, 1, 6, '[]', '{"added":1,"unchanged":5}', '0eda01095f0486bcb398', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (22, 3, '2f99a7e18ef6', 'complete', false, 1772528400, 1772528400, 2, 2, 3, 3, '[]', '{"unchanged":2,"pending_delete":1}', '34d82050303eaeddd398', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (23, 4, 'ef2a551fce34', 'complete', false, 1772528400, 1772528400, 2, 2, 3, 2, '[]', '{"unchanged":2}', 'efbeeae08798c6db60e7', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (24, 11, '919a35e2c551', 'complete', true, 1772528400, 1772528400, 2, NULL, 1, 3, '[]', '{"unchanged":2,"pending_delete":1}', '9672e3a220501e769384', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (25, 10, '61ce92ebb285', 'complete', false, 1772528400, 1772528400, 2, NULL, 1, 2, '[]', '{"unchanged":2}', '66a8ea7c4a048e2b02c2', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (26, 9, '44d1704945ec', 'complete', false, 1772528400, 1772528400, 4, NULL, 5, 4, '[]', '{"unchanged":4}', '670088bb04313d5a1c94', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (27, 12, 'd7693868e475', 'complete', false, 1772528400, 1772528400, 6, 6, 1, 6, '[]', '{"unchanged":6}', '5f14077bdebe5b8f50c1', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (28, 13, 'bd22a7b6369a', 'complete', false, 1772528400, 1772528400, 6, NULL, 1, 6, '[]', '{"unchanged":6}', '7a65928a76b5c162c572', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (29, 14, '336f8a43683d', 'partial', false, 1772528400, 1772528400, 5, NULL, 1, 5, '[{"code":"window","message":"Only the latest postings are visible, so closings cannot be seen (it is a feed). No action is needed: new postings are still found."}]', '{"unchanged":5}', 'f1b3d26ce2fc9b94d14d', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (30, 15, '625fb23d36e0', 'complete', false, 1772528400, 1772528400, 4, NULL, 6, 4, '[]', '{"unchanged":4}', 'a7d67d80ebcbf4c93950', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (31, 1, 'd5bb2e23c3e7', 'complete', false, 1772874000, 1772874000, 5, 5, 1, 5, '[]', '{"unchanged":5,"deleted":1}', '4797ccd438b3dd0be125', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (32, 2, '1b32cd533d86', 'degraded', false, 1772874000, 1772874000, 0, NULL, 1, 1, '[{"code":"http_error","message":"The board answered with an error (HTTP 500 Internal Server Error). No action is needed, unless it lasts: the board is tried again by itself."}]', '{}', '41fc281c7689d4dde07d', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (33, 5, 'd80b132537a0', 'complete', false, 1772874000, 1772874000, 2, NULL, 1, 2, '[]', '{"unchanged":2}', 'ee7ac1d7685416d1273b', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (34, 6, 'debaa7a85184', 'complete', false, 1772874000, 1772874000, 2, NULL, 1, 2, '[]', '{"unchanged":2}', '4fb7b3e48907522437a7', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (35, 7, '8d722b55a674', 'complete', false, 1772874000, 1772874000, 2, NULL, 1, 2, '[]', '{"unchanged":2}', '310542f5691bac89e56a', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (36, 8, 'd64c6d2b317c', 'complete', false, 1772874000, 1772874000, 6, NULL, 1, 6, '[]', '{"unchanged":6}', '0eda01095f0486bcb398', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (37, 3, '7a20f0cbebd8', 'complete', false, 1772874000, 1772874000, 2, 2, 3, 2, '[]', '{"unchanged":2,"deleted":1}', '34d82050303eaeddd398', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (38, 4, 'a50eddc40d05', 'complete', false, 1772874000, 1772874000, 2, 2, 3, 2, '[]', '{"unchanged":2}', 'efbeeae08798c6db60e7', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (39, 10, '377424cc29ab', 'complete', false, 1772874000, 1772874000, 2, NULL, 1, 2, '[]', '{"unchanged":2}', '66a8ea7c4a048e2b02c2', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (40, 11, 'f8f098dbff14', 'complete', false, 1772874000, 1772874000, 2, NULL, 1, 2, '[]', '{"unchanged":2,"deleted":1}', '9672e3a220501e769384', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (41, 9, '0c0d307df070', 'complete', false, 1772874000, 1772874000, 4, NULL, 5, 4, '[]', '{"unchanged":4}', '670088bb04313d5a1c94', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (42, 12, '28b3b33b9e2e', 'complete', false, 1772874000, 1772874000, 6, 6, 1, 6, '[]', '{"unchanged":6}', '5f14077bdebe5b8f50c1', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (43, 13, '1ef7169a3099', 'complete', false, 1772874000, 1772874000, 6, NULL, 1, 6, '[]', '{"unchanged":6}', '7a65928a76b5c162c572', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (44, 14, 'da3a4bf87579', 'partial', false, 1772874000, 1772874000, 6, NULL, 1, 6, '[{"code":"window","message":"Only the latest postings are visible, so closings cannot be seen (it is a feed). No action is needed: new postings are still found."}]', '{"added":1,"unchanged":5}', 'a289d31f4ae5b19f1d84', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (45, 15, '43f468f76458', 'complete', false, 1772874000, 1772874000, 4, NULL, 6, 4, '[]', '{"unchanged":4}', 'a7d67d80ebcbf4c93950', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (46, 1, 'dcb142119e3f', 'complete', false, 1773306000, 1773306000, 5, 5, 1, 6, '[]', '{"added":1,"unchanged":4,"pending_delete":1,"still_absent":1}', 'eff0257c9e537a6d4ec4', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (47, 2, '010498abc213', 'degraded', false, 1773306000, 1773306000, 0, NULL, 1, 1, '[{"code":"http_error","message":"The board answered with an error (HTTP 500 Internal Server Error). No action is needed, unless it lasts: the board is tried again by itself."}]', '{}', '41fc281c7689d4dde07d', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (48, 5, '5a50e1c3aa85', 'complete', false, 1773306000, 1773306000, 2, NULL, 1, 2, '[]', '{"unchanged":2}', 'ee7ac1d7685416d1273b', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (49, 6, '0ebeb6fa24ad', 'complete', false, 1773306000, 1773306000, 0, NULL, 1, 2, '[]', '{"pending_delete":2}', '6634399c1df7c9052e86', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (50, 7, '0eca567c3f14', 'complete', false, 1773306000, 1773306000, 2, NULL, 1, 2, '[]', '{"unchanged":2}', '310542f5691bac89e56a', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (51, 8, 'bf27278b8859', 'complete', false, 1773306000, 1773306000, 6, NULL, 1, 6, '[]', '{"unchanged":6}', '0eda01095f0486bcb398', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (52, 4, '1534f35b206d', 'complete', false, 1773306000, 1773306000, 2, 2, 3, 2, '[]', '{"unchanged":2}', 'efbeeae08798c6db60e7', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (53, 3, 'dac37913a4e3', 'complete', false, 1773306000, 1773306000, 3, 3, 4, 2, '[]', '{"unchanged":2,"fetch_failed":1}', '7d26a44f13cc334fe71a', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (54, 10, '5714b0b660c7', 'complete', false, 1773306000, 1773306000, 2, NULL, 1, 2, '[]', '{"unchanged":2}', '66a8ea7c4a048e2b02c2', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (55, 11, 'bbd2d80111ca', 'complete', true, 1773306000, 1773306000, 1, NULL, 1, 2, '[]', '{"unchanged":1,"pending_delete":1,"still_absent":1}', '06ab59a4d5b5edae33aa', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (56, 9, '5d968853d7a2', 'complete', false, 1773306000, 1773306000, 4, NULL, 5, 4, '[]', '{"unchanged":4}', '670088bb04313d5a1c94', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (57, 12, '2d0ad76ecf86', 'complete', false, 1773306000, 1773306000, 6, 6, 1, 6, '[]', '{"unchanged":6}', '5f14077bdebe5b8f50c1', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (58, 13, 'f4ff02c34e3c', 'complete', false, 1773306000, 1773306000, 6, NULL, 1, 6, '[]', '{"unchanged":6}', '7a65928a76b5c162c572', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (59, 14, '302d93d6f411', 'partial', false, 1773306000, 1773306000, 6, NULL, 1, 6, '[{"code":"window","message":"Only the latest postings are visible, so closings cannot be seen (it is a feed). No action is needed: new postings are still found."}]', '{"unchanged":6}', 'a289d31f4ae5b19f1d84', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (60, 15, 'a8ffa764dc63', 'complete', false, 1773306000, 1773306000, 5, NULL, 6, 4, '[]', '{"unchanged":4,"fetch_failed":1}', '08e262ec38f4db803e9d', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (61, 4, '31f5c5825636', 'complete', false, 1773306600, 1773306600, 3, 3, 2, 3, '[]', '{"added":1,"unchanged":2}', '4081bca6340ee42e9712', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (62, 12, 'cfe29578fbfd', 'complete', false, 1773307200, 1773307200, 7, 7, 1, 7, '[]', '{"added":1,"unchanged":6}', '0fe566b46d9702d702c8', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (63, 7, 'c54058835477', 'complete', false, 1773307200, 1773307200, 3, NULL, 1, 3, '[]', '{"added":1,"unchanged":2}', '06c40e393c22077f9741', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (64, 5, '1069a1d195e1', 'complete', false, 1773307200, 1773307200, 2, NULL, 1, 2, '[]', '{"modified":1,"unchanged":1}', '6b641f225d2b568bba45', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (65, 16, 'first', 'complete', true, 1773307200, 1773307200, 3, NULL, 0, 2, '[]', '{"added":2,"fetch_failed":1}', NULL, '5da227b684b7af37dd3d', '[{"id":"job","change":"added","before":null,"after":{"title":"Archivist","url":"https://other.example/1","company":null,"locations":[],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}},{"id":"product","change":"added","before":null,"after":{"currency":"EUR","name":"Kettle","price_minor":2500}},{"id":"unread","change":"fetch_failed"}]', NULL, NULL, NULL);
INSERT INTO public.schema_version VALUES (1);
INSERT INTO public.search VALUES (1, '''60'' ''acme'' ''build'' ''clocks'' ''d'' ''engineer'' ''gears'' ''lisbon'' ''lot'' ''r'' ''sql''');
INSERT INTO public.search VALUES (2, '''1'' ''acme'' ''build'' ''c++'' ''clocks'' ''developer'' ''gears'' ''lot'' ''montreal'' ''qc'' ''sql''');
INSERT INTO public.search VALUES (3, '''2'' ''acme'' ''build'' ''cafe'' ''clocks'' ''gears'' ''lot'' ''manager'' ''remote'' ''sql''');
INSERT INTO public.search VALUES (4, '''3'' ''acme'' ''build'' ''clocks'' ''gears'' ''lisbon'' ''lot'' ''sql'' ''后'' ''后端'' ''工'' ''工程'' ''师'' ''程'' ''程师'' ''端'' ''端工''');
INSERT INTO public.search VALUES (5, '''4'' ''acme'' ''analyst'' ''build'' ''clocks'' ''d'' ''gears'' ''lot'' ''m'' ''montreal'' ''qc'' ''sql'' ''w''');
INSERT INTO public.search VALUES (6, '''30'' ''build'' ''clocks'' ''d'' ''engineer'' ''gears'' ''lisbon'' ''lot'' ''r'' ''sql'' ''tarnwick''');
INSERT INTO public.search VALUES (7, '''31'' ''build'' ''c++'' ''clocks'' ''developer'' ''gears'' ''lot'' ''montreal'' ''qc'' ''sql'' ''tarnwick''');
INSERT INTO public.search VALUES (8, '''50'' ''build'' ''clocks'' ''d'' ''engineer'' ''gears'' ''lot'' ''r'' ''remote'' ''sql''');
INSERT INTO public.search VALUES (9, '''51'' ''build'' ''c++'' ''clocks'' ''developer'' ''gears'' ''lisbon'' ''lot'' ''sql''');
INSERT INTO public.search VALUES (10, '''40'' ''build'' ''clocks'' ''d'' ''engineer'' ''gears'' ''lot'' ''montreal'' ''qc'' ''r'' ''sql'' ''tasks''');
INSERT INTO public.search VALUES (11, '''41'' ''build'' ''c++'' ''clocks'' ''developer'' ''gears'' ''lot'' ''remote'' ''sql'' ''tasks''');
INSERT INTO public.search VALUES (12, '''100'' ''d'' ''engineer'' ''montreal'' ''qc'' ''r''');
INSERT INTO public.search VALUES (13, '''101'' ''c++'' ''developer'' ''remote''');
INSERT INTO public.search VALUES (14, '''102'' ''cafe'' ''lisbon'' ''manager''');
INSERT INTO public.search VALUES (15, '''103'' ''montreal'' ''qc'' ''后'' ''后端'' ''工'' ''工程'' ''师'' ''程'' ''程师'' ''端'' ''端工''');
INSERT INTO public.search VALUES (16, '''104'' ''analyst'' ''d'' ''m'' ''remote'' ''w''');
INSERT INTO public.search VALUES (17, '''20'' ''build'' ''clocks'' ''d'' ''engineer'' ''gears'' ''lot'' ''r'' ''remote'' ''sql''');
INSERT INTO public.search VALUES (18, '''21'' ''build'' ''c++'' ''clocks'' ''developer'' ''gears'' ''lisbon'' ''lot'' ''sql''');
INSERT INTO public.search VALUES (19, '''10'' ''as'' ''build'' ''clocks'' ''d'' ''engineer'' ''gears'' ''lot'' ''montreal'' ''orrery'' ''oslo'' ''qc'' ''r'' ''sql''');
INSERT INTO public.search VALUES (20, '''11'' ''as'' ''build'' ''c++'' ''clocks'' ''developer'' ''gears'' ''lot'' ''orrery'' ''oslo'' ''remote'' ''sql''');
INSERT INTO public.search VALUES (21, '''12'' ''as'' ''build'' ''cafe'' ''clocks'' ''gears'' ''lisbon'' ''lot'' ''manager'' ''orrery'' ''oslo'' ''sql''');
INSERT INTO public.search VALUES (22, '''110'' ''build'' ''clocks'' ''co'' ''d'' ''engineer'' ''gears'' ''lot'' ''r'' ''remote'' ''sql'' ''tern''');
INSERT INTO public.search VALUES (23, '''111'' ''build'' ''c++'' ''clocks'' ''co'' ''developer'' ''gears'' ''lisbon'' ''lot'' ''sql'' ''tern''');
INSERT INTO public.search VALUES (24, '''112'' ''build'' ''cafe'' ''clocks'' ''co'' ''gears'' ''lot'' ''manager'' ''montreal'' ''qc'' ''sql'' ''tern''');
INSERT INTO public.search VALUES (25, '''113'' ''build'' ''clocks'' ''co'' ''gears'' ''lot'' ''remote'' ''sql'' ''tern'' ''后'' ''后端'' ''工'' ''工程'' ''师'' ''程'' ''程师'' ''端'' ''端工''');
INSERT INTO public.search VALUES (26, '''120'' ''d'' ''engineer'' ''lisbon'' ''r''');
INSERT INTO public.search VALUES (27, '''122'' ''cafe'' ''manager'' ''remote''');
INSERT INTO public.search VALUES (28, '''130'' ''d'' ''engineer'' ''montreal'' ''qc'' ''r''');
INSERT INTO public.search VALUES (29, '''131'' ''c++'' ''developer'' ''remote''');
INSERT INTO public.search VALUES (30, '''132'' ''cafe'' ''lisbon'' ''manager''');
INSERT INTO public.search VALUES (31, '''140'' ''amp'' ''build'' ''clocks'' ''d'' ''engineer'' ''gears'' ''lot'' ''r'' ''remote'' ''sql''');
INSERT INTO public.search VALUES (32, '''141'' ''build'' ''c++'' ''clocks'' ''developer'' ''gears'' ''lisbon'' ''lot'' ''sql''');
INSERT INTO public.search VALUES (33, '''142'' ''build'' ''cafe'' ''clocks'' ''gears'' ''lot'' ''manager'' ''montreal'' ''qc'' ''sql''');
INSERT INTO public.search VALUES (34, '''143'' ''build'' ''clocks'' ''gears'' ''lot'' ''remote'' ''sql'' ''后'' ''后端'' ''工'' ''工程'' ''师'' ''程'' ''程师'' ''端'' ''端工''');
INSERT INTO public.search VALUES (35, '''144'' ''analyst'' ''build'' ''clocks'' ''d'' ''gears'' ''lisbon'' ''lot'' ''m'' ''sql'' ''w''');
INSERT INTO public.search VALUES (36, '''145'' ''amp'' ''build'' ''clocks'' ''d'' ''engineer'' ''gears'' ''lot'' ''montreal'' ''qc'' ''r'' ''sql''');
INSERT INTO public.search VALUES (37, '''150'' ''build'' ''clocks'' ''co'' ''d'' ''engineer'' ''gears'' ''lisbon'' ''lot'' ''r'' ''sql'' ''tern''');
INSERT INTO public.search VALUES (38, '''151'' ''build'' ''c++'' ''clocks'' ''co'' ''developer'' ''gears'' ''lot'' ''montreal'' ''qc'' ''sql'' ''tern''');
INSERT INTO public.search VALUES (39, '''152'' ''build'' ''cafe'' ''clocks'' ''co'' ''gears'' ''lot'' ''manager'' ''remote'' ''sql'' ''tern''');
INSERT INTO public.search VALUES (40, '''153'' ''build'' ''clocks'' ''co'' ''gears'' ''lisbon'' ''lot'' ''sql'' ''tern'' ''后'' ''后端'' ''工'' ''工程'' ''师'' ''程'' ''程师'' ''端'' ''端工''');
INSERT INTO public.search VALUES (41, '''154'' ''analyst'' ''build'' ''clocks'' ''co'' ''d'' ''gears'' ''lot'' ''m'' ''montreal'' ''qc'' ''sql'' ''tern'' ''w''');
INSERT INTO public.search VALUES (42, '''155'' ''build'' ''clocks'' ''co'' ''d'' ''engineer'' ''gears'' ''lot'' ''r'' ''remote'' ''sql'' ''tern''');
INSERT INTO public.search VALUES (43, '''160'' ''build'' ''clocks'' ''d'' ''engineer'' ''gears'' ''lot'' ''r'' ''sql''');
INSERT INTO public.search VALUES (44, '''161'' ''build'' ''c++'' ''clocks'' ''developer'' ''gears'' ''lot'' ''sql''');
INSERT INTO public.search VALUES (45, '''162'' ''build'' ''cafe'' ''clocks'' ''gears'' ''lot'' ''manager'' ''sql''');
INSERT INTO public.search VALUES (46, '''163'' ''build'' ''clocks'' ''gears'' ''lot'' ''sql'' ''后'' ''后端'' ''工'' ''工程'' ''师'' ''程'' ''程师'' ''端'' ''端工''');
INSERT INTO public.search VALUES (47, '''164'' ''analyst'' ''build'' ''clocks'' ''d'' ''gears'' ''lot'' ''m'' ''sql'' ''w''');
INSERT INTO public.search VALUES (48, '''170'' ''build'' ''clocks'' ''co'' ''d'' ''engineer'' ''gears'' ''lot'' ''r'' ''remote'' ''sql'' ''tern''');
INSERT INTO public.search VALUES (49, '''171'' ''build'' ''c++'' ''clocks'' ''co'' ''developer'' ''gears'' ''lisbon'' ''lot'' ''sql'' ''tern''');
INSERT INTO public.search VALUES (50, '''172'' ''build'' ''cafe'' ''clocks'' ''co'' ''gears'' ''lot'' ''manager'' ''montreal'' ''qc'' ''sql'' ''tern''');
INSERT INTO public.search VALUES (51, '''173'' ''build'' ''clocks'' ''co'' ''gears'' ''lot'' ''remote'' ''sql'' ''tern'' ''后'' ''后端'' ''工'' ''工程'' ''师'' ''程'' ''程师'' ''端'' ''端工''');
INSERT INTO public.search VALUES (52, '''2'' ''a'' ''acme'' ''build'' ''cafe'' ''clocks'' ''gears'' ''lot'' ''manager'' ''now'' ''remote'' ''sabbatical'' ''sql'' ''with''');
INSERT INTO public.search VALUES (53, '''5'' ''acme'' ''build'' ''clocks'' ''d'' ''engineer'' ''gears'' ''lot'' ''r'' ''remote'' ''sql''');
INSERT INTO public.search VALUES (54, '''6'' ''acme'' ''build'' ''c++'' ''clocks'' ''developer'' ''gears'' ''lisbon'' ''lot'' ''sql''');
INSERT INTO public.search VALUES (55, '''106'' ''c++'' ''developer'' ''montreal'' ''qc''');
INSERT INTO public.search VALUES (56, '''5'' ''build'' ''clocks'' ''d'' ''engineer'' ''gears'' ''lot'' ''r'' ''sql''');
INSERT INTO public.search VALUES (57, '''3'' ''acme'' ''build'' ''clocks'' ''gears'' ''lisbon'' ''lot'' ''sql'' ''后'' ''后端'' ''工'' ''工程'' ''师'' ''程'' ''程师'' ''端'' ''端工''');
INSERT INTO public.search VALUES (58, '''22'' ''build'' ''cafe'' ''clocks'' ''gears'' ''lot'' ''manager'' ''montreal'' ''qc'' ''sql''');
INSERT INTO public.search VALUES (59, '''146'' ''build'' ''c++'' ''clocks'' ''developer'' ''gears'' ''lot'' ''remote'' ''sql''');
INSERT INTO public.search VALUES (60, '''42'' ''build'' ''cafe'' ''clocks'' ''gears'' ''lisbon'' ''lot'' ''manager'' ''sql'' ''tasks''');
INSERT INTO public.search VALUES (61, '''30'' ''a'' ''build'' ''clocks'' ''d'' ''engineer'' ''gears'' ''lisbon'' ''lot'' ''now'' ''r'' ''sabbatical'' ''sql'' ''tarnwick'' ''with''');
INSERT INTO public.search VALUES (62, '''archivist''');
INSERT INTO public.search VALUES (63, '''kettle''');
INSERT INTO public.sources VALUES (2, 'broken', '52286fd18e6cee79e9f6', true, 1, 1772442000, 1773306000, 1772442000, 1773313356.963634, 3, 3, 1773306000, 1773306000, '6b5022952b74d1807145', '[{"code":"http_error","message":"The board answered with an error (HTTP 500 Internal Server Error). No action is needed, unless it lasts: the board is tried again by itself."}]', '{"page_count":1,"page_size":1,"short_since":null,"closes_html":false,"blank_rows":0,"last_page":{"key":"bd63f372ef41502b93de","at":1772442000.0,"validators":{},"place":"4550302924b4cea67c38","listed":1,"end":{"how":"one reply holds the whole board","total":null,"short_by":0},"window":null,"body_hash":"7da7e061422b3a67","rows":1,"stubs":0,"total":1,"empty":null}}', '41fc281c7689d4dde07d', 1, 0, NULL, NULL, NULL);
INSERT INTO public.sources VALUES (13, 'jsonld', 'de2b3e4a606ca0f73fe8', true, 1, 1773306000, 1773306000, 1773306000, 1773307675.2360344, 0, 0, NULL, NULL, 'eddbcb71d8bd36db67e6', '[]', '{"page_count":1,"page_size":6,"short_since":null,"closes_html":true,"blank_rows":0,"last_page":{"key":"7216df5fd264f23e20ce","at":1773306000.0,"validators":{},"place":"362f5a0fbde02eee87bf","listed":6,"end":{"how":"one page holds the whole board","total":null,"short_by":0},"window":null,"body_hash":"952f54b9dc4a63e1","rows":6,"stubs":0,"total":null,"empty":null}}', '7a65928a76b5c162c572', 6, 0, NULL, NULL, NULL);
INSERT INTO public.sources VALUES (11, 'moved', '73fdb9144087b1dbc645', true, 1, 1773306000, 1773306000, 1773306000, 1773307688.518993, 0, 0, NULL, NULL, '23a0ed27aa15c1e59d77', '[]', '{"page_count":1,"page_size":1,"short_since":null,"closes_html":true,"blank_rows":0,"last_page":{"key":"4310316c37f49249137c","at":1773306000.0,"validators":{},"place":"24907c2f4115bf05d725","listed":1,"end":{"how":"the last page leads to no other","total":null,"short_by":0},"window":null,"body_hash":"626e3693c6c8c18d","rows":1,"stubs":0,"total":null,"empty":null}}', '06ab59a4d5b5edae33aa', 2, 0, NULL, NULL, NULL);
INSERT INTO public.sources VALUES (12, 'json', 'b29379d7561cc9e94364', true, 1, 1773307200, 1773307200, 1773307200, 1773308914.1954691, 0, 0, NULL, NULL, 'ab8decec1d82e3679357', '[]', '{"page_count":1,"page_size":7,"short_since":null,"closes_html":false,"blank_rows":0,"last_page":{"key":"27838af2c448df9b9bfa","at":1773307200.0,"validators":{},"place":"bc8b8305f33b40d31599","listed":7,"end":{"how":"one reply holds it all","total":null,"short_by":0},"window":null,"body_hash":"d0d2f793e7270373","rows":7,"stubs":0,"total":7,"empty":null}}', '0fe566b46d9702d702c8', 7, 0, NULL, NULL, NULL);
INSERT INTO public.sources VALUES (9, 'detailed', '549e4bf7bd55396729b1', true, 1, 1773306000, 1773306000, 1773306000, 1773307687.7352576, 0, 0, NULL, NULL, 'daf3f0a65cb661c5cc1e', '[]', '{"page_count":1,"page_size":4,"short_since":null,"closes_html":true,"blank_rows":0,"last_page":{"key":"a4ff897228eba19b772a","at":1773306000.0,"validators":{},"place":"c1c9e91ba64bad7838e7","listed":4,"end":{"how":"the last page leads to no other","total":null,"short_by":0},"window":null,"body_hash":"19d085e58738a468","rows":4,"stubs":0,"total":null,"empty":null}}', '670088bb04313d5a1c94', 4, 0, NULL, NULL, NULL);
INSERT INTO public.sources VALUES (8, 'html', 'ef0db50274a9dfc09e8b', true, 1, 1773306000, 1773306000, 1773306000, 1773307769.697172, 0, 0, NULL, NULL, 'c257977865a471df836b', '[]', '{"page_count":1,"page_size":6,"short_since":null,"closes_html":true,"blank_rows":0,"last_page":{"key":"f268aaf5405f5e6e45d1","at":1773306000.0,"validators":{},"place":"c101d3b1468b63431855","listed":6,"end":{"how":"the last page leads to no other","total":null,"short_by":0},"window":null,"body_hash":"6540b10129789adb","rows":6,"stubs":0,"total":null,"empty":null}}', '0eda01095f0486bcb398', 6, 0, NULL, NULL, NULL);
INSERT INTO public.sources VALUES (5, 'lever', 'b4a258e3e9a181812f8e', true, 1, 1773307200, 1773307200, 1773307200, 1773308936.787675, 0, 0, NULL, NULL, '55c933350e608b47ac2f', '[]', '{"page_count":1,"page_size":2,"short_since":null,"closes_html":false,"blank_rows":0,"last_page":{"key":"83075d4026a0101208a4","at":1773307200.0,"validators":{},"place":"d762e2f23e5efdd8e0a0","listed":2,"end":{"how":"one reply holds the whole board","total":null,"short_by":0},"window":null,"body_hash":"74542b7819db8aa9","rows":2,"stubs":0,"total":null,"empty":null}}', '6b641f225d2b568bba45', 2, 0, NULL, NULL, NULL);
INSERT INTO public.sources VALUES (7, 'personio', '2242104168d598c0b93e', true, 1, 1773307200, 1773307200, 1773307200, 1773308959.1463907, 0, 0, NULL, NULL, '4bffed062f5938099d4d', '[]', '{"page_count":1,"page_size":3,"short_since":null,"closes_html":false,"blank_rows":0,"last_page":{"key":"5a382cf7cc408d794f26","at":1773307200.0,"validators":{},"place":"ecd46a744cdd3ab29dc5","listed":3,"end":{"how":"one reply holds the whole board","total":null,"short_by":0},"window":null,"body_hash":"6e0b8b6a9493d8d7","rows":3,"stubs":0,"total":null,"empty":null}}', '06c40e393c22077f9741', 3, 0, NULL, NULL, NULL);
INSERT INTO public.sources VALUES (10, 'linkless', '258167bf0eb95ae57446', true, 1, 1773306000, 1773306000, 1773306000, 1773307720.2045798, 0, 0, NULL, NULL, 'e7e0aab2de7501130836', '[]', '{"page_count":1,"page_size":2,"short_since":null,"closes_html":true,"blank_rows":0,"last_page":{"key":"feaa2469dcedab8c4bdb","at":1773306000.0,"validators":{},"place":"e1ca149e4e0aa248690f","listed":2,"end":{"how":"the last page leads to no other","total":null,"short_by":0},"window":null,"body_hash":"e9fb2baecd5b5a28","rows":2,"stubs":0,"total":null,"empty":null}}', '66a8ea7c4a048e2b02c2', 2, 0, NULL, NULL, NULL);
INSERT INTO public.sources VALUES (3, 'workday', 'a5f9f6e59273e926b2c9', true, 1, 1773306000, 1773306000, 1773306000, 1773307742.0939918, 0, 0, NULL, NULL, '99b3f4c83b4f1627641e', '[]', '{"page_count":1,"page_size":3,"short_since":null,"closes_html":false,"blank_rows":0,"last_page":null}', '7d26a44f13cc334fe71a', 2, 0, NULL, NULL, NULL);
INSERT INTO public.sources VALUES (14, 'feed', 'bd62ae581a0498cf8203', true, 1, 1773306000, 1773306000, NULL, 1773307710.044947, 0, 0, NULL, NULL, '25afd42e424c40698612', '[{"code":"window","message":"Only the latest postings are visible, so closings cannot be seen (it is a feed). No action is needed: new postings are still found."}]', '{"page_count":0,"page_size":0,"short_since":null,"closes_html":false,"blank_rows":0,"last_page":{"key":"665ce3c768a5d0579475","at":1773306000.0,"validators":{},"place":"5407e5563713ed736b4d","listed":6,"end":null,"window":"it is a feed","body_hash":"7b033dba12097d68","rows":6,"stubs":0,"total":null,"empty":null}}', 'a289d31f4ae5b19f1d84', 6, 0, NULL, NULL, NULL);
INSERT INTO public.sources VALUES (4, 'oracle', '1ddbd83a19b41f55a2be', true, 1, 1773306600, 1773306600, 1773306600, 1773308276.9103212, 0, 0, NULL, NULL, '363d830bd8c23fba1a25', '[]', '{"page_count":1,"page_size":3,"short_since":null,"closes_html":false,"blank_rows":0,"last_page":{"key":"2b34049376e1d49d21e1","at":1773306600.0,"validators":{},"place":"d714da05fba461a349d7","listed":3,"end":{"how":"every page up to the declared total was read","total":null,"short_by":2},"window":null,"body_hash":"8fb9cd63f16c1eda","rows":3,"stubs":0,"total":3,"empty":null}}', '4081bca6340ee42e9712', 3, 0, NULL, NULL, NULL);
INSERT INTO public.sources VALUES (1, 'greenhouse', '57af578e6395dd0e5ccc', true, 1, 1773306000, 1773306000, 1773306000, 1773307793.9348776, 0, 0, NULL, NULL, 'd47b216ab69c773ef423', '[]', '{"page_count":1,"page_size":5,"short_since":null,"closes_html":false,"blank_rows":0,"last_page":{"key":"9afcef8d4a03649fd5a3","at":1773306000.0,"validators":{},"place":"b294e59126dea471c37d","listed":5,"end":{"how":"one reply holds the whole board","total":null,"short_by":0},"window":null,"body_hash":"60e192bbddf4fd55","rows":5,"stubs":0,"total":5,"empty":null}}', 'eff0257c9e537a6d4ec4', 6, 0, NULL, NULL, NULL);
INSERT INTO public.sources VALUES (6, 'emptied', 'c70cc6b846f8e84ff93f', true, 1, 1773306000, 1773306000, 1773306000, 1773307630.1399455, 0, 0, NULL, NULL, '9537444514d7d866fd59', '[]', '{"page_count":0,"page_size":0,"short_since":null,"closes_html":false,"blank_rows":0,"last_page":{"key":"d2155fb4043f53325e93","at":1773306000.0,"validators":{},"place":"04156a14cba1b682cb95","listed":0,"end":{"how":"one reply holds the whole board","total":null,"short_by":0},"window":null,"body_hash":"831154110e30ac6a","rows":0,"stubs":0,"total":null,"empty":"Lever sent an empty list of postings"}}', '6634399c1df7c9052e86', 2, 2, NULL, NULL, NULL);
INSERT INTO public.sources VALUES (15, 'sitemap', '996f65560e6e97eeee67', true, 1, 1773306000, 1773306000, 1773306000, 1773307745.939316, 0, 0, NULL, NULL, '851c45be4b702988eeac', '[]', '{"page_count":1,"page_size":6,"short_since":null,"closes_html":false,"blank_rows":0,"last_page":null}', '08e262ec38f4db803e9d', 4, 0, NULL, NULL, NULL);
INSERT INTO public.sources VALUES (16, 'other', NULL, true, 1, 1773307200, 1773307200, 1773307200, 1773308911.1081858, 0, 0, NULL, NULL, NULL, '[]', '{"page_count":0,"page_size":0,"short_since":null,"closes_html":false,"blank_rows":0,"last_page":null}', NULL, 2, 0, NULL, NULL, NULL);
INSERT INTO public.versions VALUES (1, '{"title":"R&D Engineer 60","url":"https://acme.example/careers?gh_jid=60","company":"Acme","locations":["Lisbon"],"department":"Works","employment_type":null,"workplace":null,"salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 60.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z"}');
INSERT INTO public.versions VALUES (2, '{"title":"C++ Developer 1","url":"https://acme.example/careers?gh_jid=1","company":"Acme","locations":["Montréal, QC"],"department":"Works","employment_type":null,"workplace":null,"salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 1.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z"}');
INSERT INTO public.versions VALUES (3, '{"title":"Café Manager 2","url":"https://acme.example/careers?gh_jid=2","company":"Acme","locations":["Remote"],"department":"Works","employment_type":null,"workplace":"remote","salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 2.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z"}');
INSERT INTO public.versions VALUES (4, '{"title":"后端工程师 3","url":"https://acme.example/careers?gh_jid=3","company":"Acme","locations":["Lisbon"],"department":"Works","employment_type":null,"workplace":null,"salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 3.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z"}');
INSERT INTO public.versions VALUES (5, '{"title":"Analyst (m/w/d) 4","url":"https://acme.example/careers?gh_jid=4","company":"Acme","locations":["Montréal, QC"],"department":"Works","employment_type":null,"workplace":null,"salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 4.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z"}');
INSERT INTO public.versions VALUES (6, '{"title":"R&D Engineer 30","url":"https://jobs.lever.co/lever/0a1b2c3d-30","company":"Tarnwick","locations":["Lisbon"],"department":null,"employment_type":"Full-time","workplace":"hybrid","salary":{"min_minor":4000,"max_minor":5500,"currency":"USD","period":"hour","text":null},"description":"Build gears & clocks, lot 30.\n\n- SQL","posted_at":"2026-02-02T02:40:00Z"}');
INSERT INTO public.versions VALUES (7, '{"title":"C++ Developer 31","url":"https://jobs.lever.co/lever/0a1b2c3d-31","company":"Tarnwick","locations":["Montréal, QC"],"department":null,"employment_type":"Full-time","workplace":"hybrid","salary":{"min_minor":4000,"max_minor":5500,"currency":"USD","period":"hour","text":null},"description":"Build gears & clocks, lot 31.\n\n- SQL","posted_at":"2026-02-02T02:40:00Z"}');
INSERT INTO public.versions VALUES (8, '{"title":"R&D Engineer 50","url":"https://jobs.lever.co/emptied/0a1b2c3d-50","company":null,"locations":["Remote"],"department":null,"employment_type":"Full-time","workplace":"hybrid","salary":{"min_minor":4000,"max_minor":5500,"currency":"USD","period":"hour","text":null},"description":"Build gears & clocks, lot 50.\n\n- SQL","posted_at":"2026-02-02T02:40:00Z"}');
INSERT INTO public.versions VALUES (9, '{"title":"C++ Developer 51","url":"https://jobs.lever.co/emptied/0a1b2c3d-51","company":null,"locations":["Lisbon"],"department":null,"employment_type":"Full-time","workplace":"hybrid","salary":{"min_minor":4000,"max_minor":5500,"currency":"USD","period":"hour","text":null},"description":"Build gears & clocks, lot 51.\n\n- SQL","posted_at":"2026-02-02T02:40:00Z"}');
INSERT INTO public.versions VALUES (10, '{"title":"R&D Engineer 40","url":"https://kranich.jobs.personio.de/job/40","company":null,"locations":["Montréal, QC"],"department":null,"employment_type":"Part-time","workplace":null,"salary":null,"description":"Tasks\n\nBuild gears & clocks, lot 40.\n\n- SQL","posted_at":null}');
INSERT INTO public.versions VALUES (11, '{"title":"C++ Developer 41","url":"https://kranich.jobs.personio.de/job/41","company":null,"locations":["Remote"],"department":null,"employment_type":"Part-time","workplace":"remote","salary":null,"description":"Tasks\n\nBuild gears & clocks, lot 41.\n\n- SQL","posted_at":null}');
INSERT INTO public.versions VALUES (12, '{"title":"R&D Engineer 100","url":"https://html.example/html/jobs/100","company":null,"locations":["Montréal, QC"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}');
INSERT INTO public.versions VALUES (13, '{"title":"C++ Developer 101","url":"https://html.example/html/jobs/view?id=101&lang=en&utm_source=list","company":null,"locations":["Remote"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}');
INSERT INTO public.versions VALUES (14, '{"title":"Café Manager 102","url":"https://html.example/html/jobs/102/?ref=board#apply","company":null,"locations":["Lisbon"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}');
INSERT INTO public.versions VALUES (15, '{"title":"后端工程师 103","url":"https://html.example/html/jobs/caf%C3%A9-103;jsessionid=A1B2?gh_src=x","company":null,"locations":["Montréal, QC"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}');
INSERT INTO public.versions VALUES (16, '{"title":"Analyst (m/w/d) 104","url":"https://html.example/html/jobs/#/opening/104","company":null,"locations":["Remote"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}');
INSERT INTO public.versions VALUES (17, '{"title":"R&D Engineer 20","url":"https://wombat.fa.ap1.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX_2/job/20","company":null,"locations":["Remote"],"department":null,"employment_type":null,"workplace":"onsite","salary":null,"description":"Build gears & clocks, lot 20.\n\n- SQL","posted_at":"2026-02-04T00:00:00Z"}');
INSERT INTO public.versions VALUES (18, '{"title":"C++ Developer 21","url":"https://wombat.fa.ap1.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX_2/job/21","company":null,"locations":["Lisbon"],"department":null,"employment_type":null,"workplace":"onsite","salary":null,"description":"Build gears & clocks, lot 21.\n\n- SQL","posted_at":"2026-02-04T00:00:00Z"}');
INSERT INTO public.versions VALUES (19, '{"title":"R&D Engineer 10","url":"https://orrery.wd3.myworkdayjobs.com/Careers/job/Oslo/Opening_R10","company":"Orrery AS","locations":["Montréal, QC","Oslo"],"department":null,"employment_type":"Full-time","workplace":null,"salary":null,"description":"Build gears & clocks, lot 10.\n\n- SQL","posted_at":"2026-02-03T00:00:00Z"}');
INSERT INTO public.versions VALUES (20, '{"title":"C++ Developer 11","url":"https://orrery.wd3.myworkdayjobs.com/Careers/job/Oslo/Opening_R11","company":"Orrery AS","locations":["Remote","Oslo"],"department":null,"employment_type":"Full-time","workplace":null,"salary":null,"description":"Build gears & clocks, lot 11.\n\n- SQL","posted_at":"2026-02-03T00:00:00Z"}');
INSERT INTO public.versions VALUES (21, '{"title":"Café Manager 12","url":"https://orrery.wd3.myworkdayjobs.com/Careers/job/Oslo/Opening_R12","company":"Orrery AS","locations":["Lisbon","Oslo"],"department":null,"employment_type":"Full-time","workplace":null,"salary":null,"description":"Build gears & clocks, lot 12.\n\n- SQL","posted_at":"2026-02-03T00:00:00Z"}');
INSERT INTO public.versions VALUES (22, '{"title":"R&D Engineer 110","url":"https://detailed.example/detailed/jobs/110","company":"Tern & Co","locations":["Remote"],"department":null,"employment_type":"Full-time","workplace":"remote","salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 110.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO public.versions VALUES (23, '{"title":"C++ Developer 111","url":"https://detailed.example/detailed/jobs/view?id=111&lang=en&utm_source=list","company":"Tern & Co","locations":["Lisbon"],"department":null,"employment_type":"Full-time","workplace":null,"salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 111.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO public.versions VALUES (24, '{"title":"Café Manager 112","url":"https://detailed.example/detailed/jobs/112/?ref=board#apply","company":"Tern & Co","locations":["Montréal, QC"],"department":null,"employment_type":"Full-time","workplace":null,"salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 112.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO public.versions VALUES (25, '{"title":"后端工程师 113","url":"https://detailed.example/detailed/jobs/caf%C3%A9-113;jsessionid=A1B2?gh_src=x","company":"Tern & Co","locations":["Remote"],"department":null,"employment_type":"Full-time","workplace":"remote","salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 113.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO public.versions VALUES (26, '{"title":"R&D Engineer 120","url":"https://linkless.example/linkless","company":null,"locations":["Lisbon"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}');
INSERT INTO public.versions VALUES (27, '{"title":"Café Manager 122","url":"https://linkless.example/linkless","company":null,"locations":["Remote"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}');
INSERT INTO public.versions VALUES (28, '{"title":"R&D Engineer 130","url":"https://moved.example/moved/jobs/130","company":null,"locations":["Montréal, QC"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}');
INSERT INTO public.versions VALUES (29, '{"title":"C++ Developer 131","url":"https://moved.example/moved/jobs/view?id=131&lang=en&utm_source=list","company":null,"locations":["Remote"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}');
INSERT INTO public.versions VALUES (30, '{"title":"Café Manager 132","url":"https://moved.example/moved/jobs/132/?ref=board#apply","company":null,"locations":["Lisbon"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}');
INSERT INTO public.versions VALUES (31, '{"title":"R&amp;D Engineer 140","url":"https://json.example/json/jobs/140","company":null,"locations":["Remote"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 140.\n\n- SQL","posted_at":null}');
INSERT INTO public.versions VALUES (32, '{"title":"C++ Developer 141","url":"https://json.example/json/jobs/view?id=141&lang=en&utm_source=list","company":null,"locations":["Lisbon"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 141.\n\n- SQL","posted_at":null}');
INSERT INTO public.versions VALUES (33, '{"title":"Café Manager 142","url":"https://json.example/json/jobs/142/?ref=board#apply","company":null,"locations":["Montréal, QC"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 142.\n\n- SQL","posted_at":null}');
INSERT INTO public.versions VALUES (34, '{"title":"后端工程师 143","url":"https://json.example/json/jobs/caf%C3%A9-143;jsessionid=A1B2?gh_src=x","company":null,"locations":["Remote"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 143.\n\n- SQL","posted_at":null}');
INSERT INTO public.versions VALUES (35, '{"title":"Analyst (m/w/d) 144","url":"https://json.example/json/jobs/#/opening/144","company":null,"locations":["Lisbon"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 144.\n\n- SQL","posted_at":null}');
INSERT INTO public.versions VALUES (36, '{"title":"R&amp;D Engineer 145","url":"https://json.example/json?country=pt","company":null,"locations":["Montréal, QC"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 145.\n\n- SQL","posted_at":null}');
INSERT INTO public.versions VALUES (37, '{"title":"R&D Engineer 150","url":"https://jsonld.example/jsonld/jobs/150","company":"Tern & Co","locations":["Lisbon"],"department":null,"employment_type":"Full-time","workplace":null,"salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 150.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO public.versions VALUES (38, '{"title":"C++ Developer 151","url":"https://jsonld.example/jsonld/jobs/view?id=151&lang=en&utm_source=list","company":"Tern & Co","locations":["Montréal, QC"],"department":null,"employment_type":"Full-time","workplace":null,"salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 151.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO public.versions VALUES (39, '{"title":"Café Manager 152","url":"https://jsonld.example/jsonld/jobs/152/?ref=board#apply","company":"Tern & Co","locations":["Remote"],"department":null,"employment_type":"Full-time","workplace":"remote","salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 152.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO public.versions VALUES (40, '{"title":"后端工程师 153","url":"https://jsonld.example/jsonld/jobs/caf%C3%A9-153;jsessionid=A1B2?gh_src=x","company":"Tern & Co","locations":["Lisbon"],"department":null,"employment_type":"Full-time","workplace":null,"salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 153.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO public.versions VALUES (41, '{"title":"Analyst (m/w/d) 154","url":"https://jsonld.example/jsonld/jobs/#/opening/154","company":"Tern & Co","locations":["Montréal, QC"],"department":null,"employment_type":"Full-time","workplace":null,"salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 154.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO public.versions VALUES (42, '{"title":"R&D Engineer 155","url":"https://jsonld.example/jsonld","company":"Tern & Co","locations":["Remote"],"department":null,"employment_type":"Full-time","workplace":"remote","salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 155.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO public.versions VALUES (43, '{"title":"R&D Engineer 160","url":"https://feed.example/feed/jobs/160","company":null,"locations":[],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 160.\n\n- SQL","posted_at":"2026-02-06T08:00:00Z"}');
INSERT INTO public.versions VALUES (44, '{"title":"C++ Developer 161","url":"https://feed.example/feed/jobs/view?id=161&lang=en&utm_source=list","company":null,"locations":[],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 161.\n\n- SQL","posted_at":"2026-02-06T08:00:00Z"}');
INSERT INTO public.versions VALUES (45, '{"title":"Café Manager 162","url":"https://feed.example/feed/jobs/162/?ref=board#apply","company":null,"locations":[],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 162.\n\n- SQL","posted_at":"2026-02-06T08:00:00Z"}');
INSERT INTO public.versions VALUES (46, '{"title":"后端工程师 163","url":"https://feed.example/feed/jobs/caf%C3%A9-163;jsessionid=A1B2?gh_src=x","company":null,"locations":[],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 163.\n\n- SQL","posted_at":"2026-02-06T08:00:00Z"}');
INSERT INTO public.versions VALUES (47, '{"title":"Analyst (m/w/d) 164","url":"https://feed.example/feed/jobs/#/opening/164","company":null,"locations":[],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 164.\n\n- SQL","posted_at":"2026-02-06T08:00:00Z"}');
INSERT INTO public.versions VALUES (48, '{"title":"R&D Engineer 170","url":"https://sitemap.example/sitemap/jobs/170","company":"Tern & Co","locations":["Remote"],"department":null,"employment_type":"Full-time","workplace":"remote","salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 170.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO public.versions VALUES (49, '{"title":"C++ Developer 171","url":"https://sitemap.example/sitemap/jobs/view?id=171&lang=en&utm_source=list","company":"Tern & Co","locations":["Lisbon"],"department":null,"employment_type":"Full-time","workplace":null,"salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 171.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO public.versions VALUES (50, '{"title":"Café Manager 172","url":"https://sitemap.example/sitemap/jobs/172/?ref=board#apply","company":"Tern & Co","locations":["Montréal, QC"],"department":null,"employment_type":"Full-time","workplace":null,"salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 172.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO public.versions VALUES (51, '{"title":"后端工程师 173","url":"https://sitemap.example/sitemap/jobs/caf%C3%A9-173;jsessionid=A1B2?gh_src=x","company":"Tern & Co","locations":["Remote"],"department":null,"employment_type":"Full-time","workplace":"remote","salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 173.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO public.versions VALUES (52, '{"title":"Café Manager 2","url":"https://acme.example/careers?gh_jid=2","company":"Acme","locations":["Remote"],"department":"Works","employment_type":null,"workplace":"remote","salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 2.\n\n- SQL\n\nNow with a sabbatical.","posted_at":"2026-02-01T15:00:00Z"}');
INSERT INTO public.versions VALUES (53, '{"title":"R&D Engineer 5","url":"https://acme.example/careers?gh_jid=5","company":"Acme","locations":["Remote"],"department":"Works","employment_type":null,"workplace":"remote","salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 5.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z"}');
INSERT INTO public.versions VALUES (54, '{"title":"C++ Developer 6","url":"https://acme.example/careers?gh_jid=6","company":"Acme","locations":["Lisbon"],"department":"Works","employment_type":null,"workplace":null,"salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 6.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z"}');
INSERT INTO public.versions VALUES (55, '{"title":"C++ Developer 106","url":"https://html.example/html/jobs/view?id=106&lang=en&utm_source=list","company":null,"locations":["Montréal, QC"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}');
INSERT INTO public.versions VALUES (56, '{"title":"R&D Engineer 5","url":"https://acme.example/careers?gh_jid=5","company":null,"locations":[],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 5.\n\n- SQL","posted_at":"2026-02-06T08:00:00Z"}');
INSERT INTO public.versions VALUES (57, '{"title":"后端工程师 3","url":"https://acme.example/careers?gh_jid=1003","company":"Acme","locations":["Lisbon"],"department":"Works","employment_type":null,"workplace":null,"salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 3.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z"}');
INSERT INTO public.versions VALUES (58, '{"title":"Café Manager 22","url":"https://wombat.fa.ap1.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX_2/job/22","company":null,"locations":["Montréal, QC"],"department":null,"employment_type":null,"workplace":"onsite","salary":null,"description":"Build gears & clocks, lot 22.\n\n- SQL","posted_at":"2026-02-04T00:00:00Z"}');
INSERT INTO public.versions VALUES (59, '{"title":"C++ Developer 146","url":"https://json.example/json/jobs/view?id=146&lang=en&utm_source=list","company":null,"locations":["Remote"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 146.\n\n- SQL","posted_at":null}');
INSERT INTO public.versions VALUES (60, '{"title":"Café Manager 42","url":"https://kranich.jobs.personio.de/job/42","company":null,"locations":["Lisbon"],"department":null,"employment_type":"Part-time","workplace":null,"salary":null,"description":"Tasks\n\nBuild gears & clocks, lot 42.\n\n- SQL","posted_at":null}');
INSERT INTO public.versions VALUES (61, '{"title":"R&D Engineer 30","url":"https://jobs.lever.co/lever/0a1b2c3d-30","company":"Tarnwick","locations":["Lisbon"],"department":null,"employment_type":"Full-time","workplace":"hybrid","salary":{"min_minor":4000,"max_minor":5500,"currency":"USD","period":"hour","text":null},"description":"Build gears & clocks, lot 30.\n\n- SQL\n\nNow with a sabbatical.","posted_at":"2026-02-02T02:40:00Z"}');
INSERT INTO public.versions VALUES (62, '{"title":"Archivist","url":"https://other.example/1","company":null,"locations":[],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}');
INSERT INTO public.versions VALUES (63, '{"currency":"EUR","name":"Kettle","price_minor":2500}');
SELECT pg_catalog.setval('public.outbox_id_seq', 20, true);
SELECT pg_catalog.setval('public.runs_id_seq', 65, true);
SELECT pg_catalog.setval('public.sources_id_seq', 16, true);
ALTER TABLE ONLY public.announced
    ADD CONSTRAINT announced_pkey PRIMARY KEY (posting_pk, channel);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.evidence
    ADD CONSTRAINT evidence_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY public.failing_nodes
    ADD CONSTRAINT failing_nodes_pkey PRIMARY KEY (node);
ALTER TABLE ONLY public.handed
    ADD CONSTRAINT handed_pkey PRIMARY KEY (source);
ALTER TABLE ONLY public.host_turns
    ADD CONSTRAINT host_turns_pkey PRIMARY KEY (host);
ALTER TABLE ONLY public.host_waits
    ADD CONSTRAINT host_waits_pkey PRIMARY KEY (host);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.postings
    ADD CONSTRAINT postings_pkey PRIMARY KEY (pk);
ALTER TABLE ONLY public.postings
    ADD CONSTRAINT postings_source_id_id_key UNIQUE (source_id, id);
ALTER TABLE ONLY public.robots
    ADD CONSTRAINT robots_pkey PRIMARY KEY (origin);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_run_id_source_id_key UNIQUE (run_id, source_id);
ALTER TABLE ONLY public.search
    ADD CONSTRAINT search_pkey PRIMARY KEY (rowid);
ALTER TABLE ONLY public.shared_settings
    ADD CONSTRAINT shared_settings_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY public.source_settings
    ADD CONSTRAINT source_settings_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_name_key UNIQUE (name);
ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_pkey PRIMARY KEY (id);
CREATE INDEX ix_changes_news ON public.changes USING btree (change, at) WHERE (NOT silent);
CREATE INDEX ix_changes_posting ON public.changes USING btree (posting_pk);
CREATE INDEX ix_changes_source ON public.changes USING btree (source_id, id);
CREATE INDEX ix_changes_source_news ON public.changes USING btree (source_id, change, at) WHERE (NOT silent);
CREATE INDEX ix_handed_job_id ON public.handed USING btree (job_id);
CREATE INDEX ix_outbox_message ON public.outbox USING btree (message_id);
CREATE INDEX ix_outbox_posting ON public.outbox USING btree (posting_pk);
CREATE INDEX ix_outbox_status ON public.outbox USING btree (status, channel, id);
CREATE INDEX ix_postings_first_seen ON public.postings USING btree (first_seen);
CREATE INDEX ix_postings_source ON public.postings USING btree (source_id, version);
CREATE INDEX ix_postings_state ON public.postings USING btree (state, version) WHERE (state <> 'active'::text);
CREATE INDEX ix_postings_url_key ON public.postings USING btree (url_key, source_id);
CREATE INDEX ix_postings_version ON public.postings USING btree (version);
CREATE INDEX ix_runs_source ON public.runs USING btree (source_id, id);
CREATE INDEX ix_search_words ON public.search USING gin (words);
ALTER TABLE ONLY public.announced
    ADD CONSTRAINT announced_posting_pk_fkey FOREIGN KEY (posting_pk) REFERENCES public.postings(pk);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_posting_pk_fkey FOREIGN KEY (posting_pk) REFERENCES public.postings(pk);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_source_id_fkey FOREIGN KEY (source_id) REFERENCES public.sources(id);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_posting_pk_fkey FOREIGN KEY (posting_pk) REFERENCES public.postings(pk);
ALTER TABLE ONLY public.postings
    ADD CONSTRAINT postings_source_id_fkey FOREIGN KEY (source_id) REFERENCES public.sources(id);
ALTER TABLE ONLY public.postings
    ADD CONSTRAINT postings_version_fkey FOREIGN KEY (version) REFERENCES public.versions(id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_source_id_fkey FOREIGN KEY (source_id) REFERENCES public.sources(id);
