PRAGMA page_size=8192;
PRAGMA journal_mode=wal;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE schema_version (
	version INTEGER NOT NULL
);
INSERT INTO schema_version VALUES(1);
CREATE TABLE sources (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	scope TEXT, 
	baseline_done BOOLEAN NOT NULL, 
	partial_runs INTEGER NOT NULL, 
	last_applied DOUBLE, 
	last_run DOUBLE, 
	last_complete DOUBLE, 
	next_run DOUBLE, 
	degraded_runs INTEGER NOT NULL, 
	unhealthy_runs INTEGER NOT NULL, 
	broken_since DOUBLE, 
	reminded_at DOUBLE, 
	settings_hash TEXT, 
	reasons JSON, 
	habits JSON, 
	evidence_digest TEXT, 
	open INTEGER NOT NULL, 
	held INTEGER NOT NULL, 
	lease_token TEXT, 
	lease_holder TEXT, 
	lease_until DOUBLE, 
	PRIMARY KEY (id), 
	UNIQUE (name)
);
INSERT INTO sources VALUES(1,'greenhouse','57af578e6395dd0e5ccc',1,1,1773306000.0,1773306000.0,1773306000.0,1773307627.2814121246,0,0,NULL,NULL,'fe1cc1ba4773834df4f3','[]','{"page_count":1,"page_size":5,"short_since":null,"closes_html":false,"blank_rows":0,"last_page":{"key":"df0d0e9aa245cbdb9265","at":1773306000.0,"validators":{},"place":"b294e59126dea471c37d","listed":5,"end":{"how":"one reply holds the whole board","total":null,"short_by":0},"window":null,"body_hash":"60e192bbddf4fd55","rows":5,"stubs":0,"total":5,"empty":null}}','eff0257c9e537a6d4ec4',6,0,NULL,NULL,NULL);
INSERT INTO sources VALUES(2,'broken','52286fd18e6cee79e9f6',1,1,1772442000.0,1773306000.0,1772442000.0,1773313658.043362379,3,3,1773306000.0,1773306000.0,'b60efe926a34634fb7ee','[{"code":"http_error","message":"The board answered with an error (HTTP 500 Internal Server Error). No action is needed, unless it lasts: the board is tried again by itself."}]','{"page_count":1,"page_size":1,"short_since":null,"closes_html":false,"blank_rows":0,"last_page":{"key":"22ca3e63d65f0b425c34","at":1772442000.0,"validators":{},"place":"4550302924b4cea67c38","listed":1,"end":{"how":"one reply holds the whole board","total":null,"short_by":0},"window":null,"body_hash":"7da7e061422b3a67","rows":1,"stubs":0,"total":1,"empty":null}}','41fc281c7689d4dde07d',1,0,NULL,NULL,NULL);
INSERT INTO sources VALUES(3,'workday','a5f9f6e59273e926b2c9',1,1,1773306000.0,1773306000.0,1773306000.0,1773307721.4144980907,0,0,NULL,NULL,'6d5c9a7feea25c4fccbe','[]','{"page_count":1,"page_size":3,"short_since":null,"closes_html":false,"blank_rows":0,"last_page":null}','7d26a44f13cc334fe71a',2,0,NULL,NULL,NULL);
INSERT INTO sources VALUES(4,'oracle','1ddbd83a19b41f55a2be',1,1,1773306600.0,1773306600.0,1773306600.0,1773308363.0776047706,0,0,NULL,NULL,'55d79da44b6d7ddbfc5a','[]','{"page_count":1,"page_size":3,"short_since":null,"closes_html":false,"blank_rows":0,"last_page":{"key":"f5969f79875ba9f5aa3a","at":1773306600.0,"validators":{},"place":"d714da05fba461a349d7","listed":3,"end":{"how":"every page up to the declared total was read","total":null,"short_by":2},"window":null,"body_hash":"8fb9cd63f16c1eda","rows":3,"stubs":0,"total":3,"empty":null}}','4081bca6340ee42e9712',3,0,NULL,NULL,NULL);
INSERT INTO sources VALUES(5,'lever','b4a258e3e9a181812f8e',1,1,1773307200.0,1773307200.0,1773307200.0,1773308907.7253463268,0,0,NULL,NULL,'0c14787a61780071d870','[]','{"page_count":1,"page_size":2,"short_since":null,"closes_html":false,"blank_rows":0,"last_page":{"key":"ba2f599a6d32059d7511","at":1773307200.0,"validators":{},"place":"d762e2f23e5efdd8e0a0","listed":2,"end":{"how":"one reply holds the whole board","total":null,"short_by":0},"window":null,"body_hash":"74542b7819db8aa9","rows":2,"stubs":0,"total":null,"empty":null}}','6b641f225d2b568bba45',2,0,NULL,NULL,NULL);
INSERT INTO sources VALUES(6,'emptied','c70cc6b846f8e84ff93f',1,1,1773306000.0,1773306000.0,1773306000.0,1773307620.5200130939,0,0,NULL,NULL,'adae034347d6125d41a6','[]','{"page_count":0,"page_size":0,"short_since":null,"closes_html":false,"blank_rows":0,"last_page":{"key":"8e02fa0c998b4fe5115d","at":1773306000.0,"validators":{},"place":"04156a14cba1b682cb95","listed":0,"end":{"how":"one reply holds the whole board","total":null,"short_by":0},"window":null,"body_hash":"831154110e30ac6a","rows":0,"stubs":0,"total":null,"empty":"Lever sent an empty list of postings"}}','6634399c1df7c9052e86',2,2,NULL,NULL,NULL);
INSERT INTO sources VALUES(7,'personio','2242104168d598c0b93e',1,1,1773307200.0,1773307200.0,1773307200.0,1773308825.6249563694,0,0,NULL,NULL,'d27687bb3a9d3989b895','[]','{"page_count":1,"page_size":3,"short_since":null,"closes_html":false,"blank_rows":0,"last_page":{"key":"96b49f3c285bcb8ac12c","at":1773307200.0,"validators":{},"place":"ecd46a744cdd3ab29dc5","listed":3,"end":{"how":"one reply holds the whole board","total":null,"short_by":0},"window":null,"body_hash":"6e0b8b6a9493d8d7","rows":3,"stubs":0,"total":null,"empty":null}}','06c40e393c22077f9741',3,0,NULL,NULL,NULL);
INSERT INTO sources VALUES(8,'html','ef0db50274a9dfc09e8b',1,1,1773306000.0,1773306000.0,1773306000.0,1773307770.4222259521,0,0,NULL,NULL,'3af3e0942ebbf6b178c8','[]','{"page_count":1,"page_size":6,"short_since":null,"closes_html":true,"blank_rows":0,"last_page":{"key":"629ed8fa2320a533627f","at":1773306000.0,"validators":{},"place":"c101d3b1468b63431855","listed":6,"end":{"how":"the last page leads to no other","total":null,"short_by":0},"window":null,"body_hash":"6540b10129789adb","rows":6,"stubs":0,"total":null,"empty":null}}','0eda01095f0486bcb398',6,0,NULL,NULL,NULL);
INSERT INTO sources VALUES(9,'detailed','549e4bf7bd55396729b1',1,1,1773306000.0,1773306000.0,1773306000.0,1773307683.0245668888,0,0,NULL,NULL,'14cc4f2764dd7b0d50fa','[]','{"page_count":1,"page_size":4,"short_since":null,"closes_html":true,"blank_rows":0,"last_page":{"key":"b831b4849e2535ef058e","at":1773306000.0,"validators":{},"place":"c1c9e91ba64bad7838e7","listed":4,"end":{"how":"the last page leads to no other","total":null,"short_by":0},"window":null,"body_hash":"19d085e58738a468","rows":4,"stubs":0,"total":null,"empty":null}}','670088bb04313d5a1c94',4,0,NULL,NULL,NULL);
INSERT INTO sources VALUES(10,'linkless','258167bf0eb95ae57446',1,1,1773306000.0,1773306000.0,1773306000.0,1773307630.7520635127,0,0,NULL,NULL,'ec4e75b50b111facb6c3','[]','{"page_count":1,"page_size":2,"short_since":null,"closes_html":true,"blank_rows":0,"last_page":{"key":"7fa55648b70aebbfced9","at":1773306000.0,"validators":{},"place":"e1ca149e4e0aa248690f","listed":2,"end":{"how":"the last page leads to no other","total":null,"short_by":0},"window":null,"body_hash":"e9fb2baecd5b5a28","rows":2,"stubs":0,"total":null,"empty":null}}','66a8ea7c4a048e2b02c2',2,0,NULL,NULL,NULL);
INSERT INTO sources VALUES(11,'moved','73fdb9144087b1dbc645',1,1,1773306000.0,1773306000.0,1773306000.0,1773307722.1629247665,0,0,NULL,NULL,'c473a01d5131aa9e18f9','[]','{"page_count":1,"page_size":1,"short_since":null,"closes_html":true,"blank_rows":0,"last_page":{"key":"8d51a83db99c27fc5185","at":1773306000.0,"validators":{},"place":"24907c2f4115bf05d725","listed":1,"end":{"how":"the last page leads to no other","total":null,"short_by":0},"window":null,"body_hash":"626e3693c6c8c18d","rows":1,"stubs":0,"total":null,"empty":null}}','06ab59a4d5b5edae33aa',2,0,NULL,NULL,NULL);
INSERT INTO sources VALUES(12,'json','b29379d7561cc9e94364',1,1,1773307200.0,1773307200.0,1773307200.0,1773308871.3129160404,0,0,NULL,NULL,'4b421ebe0e91248eea64','[]','{"page_count":1,"page_size":7,"short_since":null,"closes_html":false,"blank_rows":0,"last_page":{"key":"a7bb9d2e1730c65cd54a","at":1773307200.0,"validators":{},"place":"bc8b8305f33b40d31599","listed":7,"end":{"how":"one reply holds it all","total":null,"short_by":0},"window":null,"body_hash":"d0d2f793e7270373","rows":7,"stubs":0,"total":7,"empty":null}}','0fe566b46d9702d702c8',7,0,NULL,NULL,NULL);
INSERT INTO sources VALUES(13,'jsonld','de2b3e4a606ca0f73fe8',1,1,1773306000.0,1773306000.0,1773306000.0,1773307795.391705513,0,0,NULL,NULL,'deef51a0471c1c82facc','[]','{"page_count":1,"page_size":6,"short_since":null,"closes_html":true,"blank_rows":0,"last_page":{"key":"6dad454122a97ad276c7","at":1773306000.0,"validators":{},"place":"362f5a0fbde02eee87bf","listed":6,"end":{"how":"one page holds the whole board","total":null,"short_by":0},"window":null,"body_hash":"952f54b9dc4a63e1","rows":6,"stubs":0,"total":null,"empty":null}}','7a65928a76b5c162c572',6,0,NULL,NULL,NULL);
INSERT INTO sources VALUES(14,'feed','bd62ae581a0498cf8203',1,1,1773306000.0,1773306000.0,NULL,1773307723.0761721134,0,0,NULL,NULL,'0c7d0ead165a4e05cd83','[{"code":"window","message":"Only the latest postings are visible, so closings cannot be seen (it is a feed). No action is needed: new postings are still found."}]','{"page_count":0,"page_size":0,"short_since":null,"closes_html":false,"blank_rows":0,"last_page":{"key":"8f863719b09e887db197","at":1773306000.0,"validators":{},"place":"5407e5563713ed736b4d","listed":6,"end":null,"window":"it is a feed","body_hash":"7b033dba12097d68","rows":6,"stubs":0,"total":null,"empty":null}}','a289d31f4ae5b19f1d84',6,0,NULL,NULL,NULL);
INSERT INTO sources VALUES(15,'sitemap','996f65560e6e97eeee67',1,1,1773306000.0,1773306000.0,1773306000.0,1773307653.1726841926,0,0,NULL,NULL,'2bc98290bede3fb2961e','[]','{"page_count":1,"page_size":6,"short_since":null,"closes_html":false,"blank_rows":0,"last_page":null}','08e262ec38f4db803e9d',4,0,NULL,NULL,NULL);
INSERT INTO sources VALUES(16,'other',NULL,1,1,1773307200.0,1773307200.0,1773307200.0,1773308938.1926541328,0,0,NULL,NULL,NULL,'[]','{"page_count":0,"page_size":0,"short_since":null,"closes_html":false,"blank_rows":0,"last_page":null}',NULL,2,0,NULL,NULL,NULL);
CREATE TABLE versions (
	id INTEGER NOT NULL, 
	content JSON NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO versions VALUES(1,'{"title":"R&D Engineer 60","url":"https://acme.example/careers?gh_jid=60","company":"Acme","locations":["Lisbon"],"department":"Works","employment_type":null,"workplace":null,"salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 60.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z"}');
INSERT INTO versions VALUES(2,'{"title":"C++ Developer 1","url":"https://acme.example/careers?gh_jid=1","company":"Acme","locations":["Montréal, QC"],"department":"Works","employment_type":null,"workplace":null,"salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 1.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z"}');
INSERT INTO versions VALUES(3,'{"title":"Café Manager 2","url":"https://acme.example/careers?gh_jid=2","company":"Acme","locations":["Remote"],"department":"Works","employment_type":null,"workplace":"remote","salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 2.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z"}');
INSERT INTO versions VALUES(4,'{"title":"后端工程师 3","url":"https://acme.example/careers?gh_jid=3","company":"Acme","locations":["Lisbon"],"department":"Works","employment_type":null,"workplace":null,"salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 3.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z"}');
INSERT INTO versions VALUES(5,'{"title":"Analyst (m/w/d) 4","url":"https://acme.example/careers?gh_jid=4","company":"Acme","locations":["Montréal, QC"],"department":"Works","employment_type":null,"workplace":null,"salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 4.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z"}');
INSERT INTO versions VALUES(6,'{"title":"R&D Engineer 30","url":"https://jobs.lever.co/lever/0a1b2c3d-30","company":"Tarnwick","locations":["Lisbon"],"department":null,"employment_type":"Full-time","workplace":"hybrid","salary":{"min_minor":4000,"max_minor":5500,"currency":"USD","period":"hour","text":null},"description":"Build gears & clocks, lot 30.\n\n- SQL","posted_at":"2026-02-02T02:40:00Z"}');
INSERT INTO versions VALUES(7,'{"title":"C++ Developer 31","url":"https://jobs.lever.co/lever/0a1b2c3d-31","company":"Tarnwick","locations":["Montréal, QC"],"department":null,"employment_type":"Full-time","workplace":"hybrid","salary":{"min_minor":4000,"max_minor":5500,"currency":"USD","period":"hour","text":null},"description":"Build gears & clocks, lot 31.\n\n- SQL","posted_at":"2026-02-02T02:40:00Z"}');
INSERT INTO versions VALUES(8,'{"title":"R&D Engineer 50","url":"https://jobs.lever.co/emptied/0a1b2c3d-50","company":null,"locations":["Remote"],"department":null,"employment_type":"Full-time","workplace":"hybrid","salary":{"min_minor":4000,"max_minor":5500,"currency":"USD","period":"hour","text":null},"description":"Build gears & clocks, lot 50.\n\n- SQL","posted_at":"2026-02-02T02:40:00Z"}');
INSERT INTO versions VALUES(9,'{"title":"C++ Developer 51","url":"https://jobs.lever.co/emptied/0a1b2c3d-51","company":null,"locations":["Lisbon"],"department":null,"employment_type":"Full-time","workplace":"hybrid","salary":{"min_minor":4000,"max_minor":5500,"currency":"USD","period":"hour","text":null},"description":"Build gears & clocks, lot 51.\n\n- SQL","posted_at":"2026-02-02T02:40:00Z"}');
INSERT INTO versions VALUES(10,'{"title":"R&D Engineer 40","url":"https://kranich.jobs.personio.de/job/40","company":null,"locations":["Montréal, QC"],"department":null,"employment_type":"Part-time","workplace":null,"salary":null,"description":"Tasks\n\nBuild gears & clocks, lot 40.\n\n- SQL","posted_at":null}');
INSERT INTO versions VALUES(11,'{"title":"C++ Developer 41","url":"https://kranich.jobs.personio.de/job/41","company":null,"locations":["Remote"],"department":null,"employment_type":"Part-time","workplace":"remote","salary":null,"description":"Tasks\n\nBuild gears & clocks, lot 41.\n\n- SQL","posted_at":null}');
INSERT INTO versions VALUES(12,'{"title":"R&D Engineer 100","url":"https://html.example/html/jobs/100","company":null,"locations":["Montréal, QC"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}');
INSERT INTO versions VALUES(13,'{"title":"C++ Developer 101","url":"https://html.example/html/jobs/view?id=101&lang=en&utm_source=list","company":null,"locations":["Remote"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}');
INSERT INTO versions VALUES(14,'{"title":"Café Manager 102","url":"https://html.example/html/jobs/102/?ref=board#apply","company":null,"locations":["Lisbon"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}');
INSERT INTO versions VALUES(15,'{"title":"后端工程师 103","url":"https://html.example/html/jobs/caf%C3%A9-103;jsessionid=A1B2?gh_src=x","company":null,"locations":["Montréal, QC"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}');
INSERT INTO versions VALUES(16,'{"title":"Analyst (m/w/d) 104","url":"https://html.example/html/jobs/#/opening/104","company":null,"locations":["Remote"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}');
INSERT INTO versions VALUES(17,'{"title":"R&D Engineer 120","url":"https://linkless.example/linkless","company":null,"locations":["Lisbon"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}');
INSERT INTO versions VALUES(18,'{"title":"Café Manager 122","url":"https://linkless.example/linkless","company":null,"locations":["Remote"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}');
INSERT INTO versions VALUES(19,'{"title":"R&D Engineer 20","url":"https://wombat.fa.ap1.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX_2/job/20","company":null,"locations":["Remote"],"department":null,"employment_type":null,"workplace":"onsite","salary":null,"description":"Build gears & clocks, lot 20.\n\n- SQL","posted_at":"2026-02-04T00:00:00Z"}');
INSERT INTO versions VALUES(20,'{"title":"C++ Developer 21","url":"https://wombat.fa.ap1.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX_2/job/21","company":null,"locations":["Lisbon"],"department":null,"employment_type":null,"workplace":"onsite","salary":null,"description":"Build gears & clocks, lot 21.\n\n- SQL","posted_at":"2026-02-04T00:00:00Z"}');
INSERT INTO versions VALUES(21,'{"title":"R&D Engineer 130","url":"https://moved.example/moved/jobs/130","company":null,"locations":["Montréal, QC"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}');
INSERT INTO versions VALUES(22,'{"title":"C++ Developer 131","url":"https://moved.example/moved/jobs/view?id=131&lang=en&utm_source=list","company":null,"locations":["Remote"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}');
INSERT INTO versions VALUES(23,'{"title":"Café Manager 132","url":"https://moved.example/moved/jobs/132/?ref=board#apply","company":null,"locations":["Lisbon"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}');
INSERT INTO versions VALUES(24,'{"title":"R&amp;D Engineer 140","url":"https://json.example/json/jobs/140","company":null,"locations":["Remote"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 140.\n\n- SQL","posted_at":null}');
INSERT INTO versions VALUES(25,'{"title":"C++ Developer 141","url":"https://json.example/json/jobs/view?id=141&lang=en&utm_source=list","company":null,"locations":["Lisbon"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 141.\n\n- SQL","posted_at":null}');
INSERT INTO versions VALUES(26,'{"title":"Café Manager 142","url":"https://json.example/json/jobs/142/?ref=board#apply","company":null,"locations":["Montréal, QC"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 142.\n\n- SQL","posted_at":null}');
INSERT INTO versions VALUES(27,'{"title":"后端工程师 143","url":"https://json.example/json/jobs/caf%C3%A9-143;jsessionid=A1B2?gh_src=x","company":null,"locations":["Remote"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 143.\n\n- SQL","posted_at":null}');
INSERT INTO versions VALUES(28,'{"title":"Analyst (m/w/d) 144","url":"https://json.example/json/jobs/#/opening/144","company":null,"locations":["Lisbon"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 144.\n\n- SQL","posted_at":null}');
INSERT INTO versions VALUES(29,'{"title":"R&amp;D Engineer 145","url":"https://json.example/json?country=pt","company":null,"locations":["Montréal, QC"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 145.\n\n- SQL","posted_at":null}');
INSERT INTO versions VALUES(30,'{"title":"R&D Engineer 10","url":"https://orrery.wd3.myworkdayjobs.com/Careers/job/Oslo/Opening_R10","company":"Orrery AS","locations":["Montréal, QC","Oslo"],"department":null,"employment_type":"Full-time","workplace":null,"salary":null,"description":"Build gears & clocks, lot 10.\n\n- SQL","posted_at":"2026-02-03T00:00:00Z"}');
INSERT INTO versions VALUES(31,'{"title":"C++ Developer 11","url":"https://orrery.wd3.myworkdayjobs.com/Careers/job/Oslo/Opening_R11","company":"Orrery AS","locations":["Remote","Oslo"],"department":null,"employment_type":"Full-time","workplace":null,"salary":null,"description":"Build gears & clocks, lot 11.\n\n- SQL","posted_at":"2026-02-03T00:00:00Z"}');
INSERT INTO versions VALUES(32,'{"title":"Café Manager 12","url":"https://orrery.wd3.myworkdayjobs.com/Careers/job/Oslo/Opening_R12","company":"Orrery AS","locations":["Lisbon","Oslo"],"department":null,"employment_type":"Full-time","workplace":null,"salary":null,"description":"Build gears & clocks, lot 12.\n\n- SQL","posted_at":"2026-02-03T00:00:00Z"}');
INSERT INTO versions VALUES(33,'{"title":"R&D Engineer 150","url":"https://jsonld.example/jsonld/jobs/150","company":"Tern & Co","locations":["Lisbon"],"department":null,"employment_type":"Full-time","workplace":null,"salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 150.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO versions VALUES(34,'{"title":"C++ Developer 151","url":"https://jsonld.example/jsonld/jobs/view?id=151&lang=en&utm_source=list","company":"Tern & Co","locations":["Montréal, QC"],"department":null,"employment_type":"Full-time","workplace":null,"salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 151.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO versions VALUES(35,'{"title":"Café Manager 152","url":"https://jsonld.example/jsonld/jobs/152/?ref=board#apply","company":"Tern & Co","locations":["Remote"],"department":null,"employment_type":"Full-time","workplace":"remote","salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 152.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO versions VALUES(36,'{"title":"后端工程师 153","url":"https://jsonld.example/jsonld/jobs/caf%C3%A9-153;jsessionid=A1B2?gh_src=x","company":"Tern & Co","locations":["Lisbon"],"department":null,"employment_type":"Full-time","workplace":null,"salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 153.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO versions VALUES(37,'{"title":"Analyst (m/w/d) 154","url":"https://jsonld.example/jsonld/jobs/#/opening/154","company":"Tern & Co","locations":["Montréal, QC"],"department":null,"employment_type":"Full-time","workplace":null,"salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 154.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO versions VALUES(38,'{"title":"R&D Engineer 155","url":"https://jsonld.example/jsonld","company":"Tern & Co","locations":["Remote"],"department":null,"employment_type":"Full-time","workplace":"remote","salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 155.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO versions VALUES(39,'{"title":"R&D Engineer 160","url":"https://feed.example/feed/jobs/160","company":null,"locations":[],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 160.\n\n- SQL","posted_at":"2026-02-06T08:00:00Z"}');
INSERT INTO versions VALUES(40,'{"title":"C++ Developer 161","url":"https://feed.example/feed/jobs/view?id=161&lang=en&utm_source=list","company":null,"locations":[],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 161.\n\n- SQL","posted_at":"2026-02-06T08:00:00Z"}');
INSERT INTO versions VALUES(41,'{"title":"Café Manager 162","url":"https://feed.example/feed/jobs/162/?ref=board#apply","company":null,"locations":[],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 162.\n\n- SQL","posted_at":"2026-02-06T08:00:00Z"}');
INSERT INTO versions VALUES(42,'{"title":"后端工程师 163","url":"https://feed.example/feed/jobs/caf%C3%A9-163;jsessionid=A1B2?gh_src=x","company":null,"locations":[],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 163.\n\n- SQL","posted_at":"2026-02-06T08:00:00Z"}');
INSERT INTO versions VALUES(43,'{"title":"Analyst (m/w/d) 164","url":"https://feed.example/feed/jobs/#/opening/164","company":null,"locations":[],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 164.\n\n- SQL","posted_at":"2026-02-06T08:00:00Z"}');
INSERT INTO versions VALUES(44,'{"title":"R&D Engineer 110","url":"https://detailed.example/detailed/jobs/110","company":"Tern & Co","locations":["Remote"],"department":null,"employment_type":"Full-time","workplace":"remote","salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 110.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO versions VALUES(45,'{"title":"C++ Developer 111","url":"https://detailed.example/detailed/jobs/view?id=111&lang=en&utm_source=list","company":"Tern & Co","locations":["Lisbon"],"department":null,"employment_type":"Full-time","workplace":null,"salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 111.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO versions VALUES(46,'{"title":"Café Manager 112","url":"https://detailed.example/detailed/jobs/112/?ref=board#apply","company":"Tern & Co","locations":["Montréal, QC"],"department":null,"employment_type":"Full-time","workplace":null,"salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 112.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO versions VALUES(47,'{"title":"后端工程师 113","url":"https://detailed.example/detailed/jobs/caf%C3%A9-113;jsessionid=A1B2?gh_src=x","company":"Tern & Co","locations":["Remote"],"department":null,"employment_type":"Full-time","workplace":"remote","salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 113.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO versions VALUES(48,'{"title":"R&D Engineer 170","url":"https://sitemap.example/sitemap/jobs/170","company":"Tern & Co","locations":["Remote"],"department":null,"employment_type":"Full-time","workplace":"remote","salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 170.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO versions VALUES(49,'{"title":"C++ Developer 171","url":"https://sitemap.example/sitemap/jobs/view?id=171&lang=en&utm_source=list","company":"Tern & Co","locations":["Lisbon"],"department":null,"employment_type":"Full-time","workplace":null,"salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 171.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO versions VALUES(50,'{"title":"Café Manager 172","url":"https://sitemap.example/sitemap/jobs/172/?ref=board#apply","company":"Tern & Co","locations":["Montréal, QC"],"department":null,"employment_type":"Full-time","workplace":null,"salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 172.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO versions VALUES(51,'{"title":"后端工程师 173","url":"https://sitemap.example/sitemap/jobs/caf%C3%A9-173;jsessionid=A1B2?gh_src=x","company":"Tern & Co","locations":["Remote"],"department":null,"employment_type":"Full-time","workplace":"remote","salary":{"min_minor":400000,"max_minor":500000,"currency":"EUR","period":"month","text":null},"description":"Build gears & clocks, lot 173.\n\n- SQL","posted_at":"2026-02-05T00:00:00Z"}');
INSERT INTO versions VALUES(52,'{"title":"C++ Developer 106","url":"https://html.example/html/jobs/view?id=106&lang=en&utm_source=list","company":null,"locations":["Montréal, QC"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}');
INSERT INTO versions VALUES(53,'{"title":"Café Manager 2","url":"https://acme.example/careers?gh_jid=2","company":"Acme","locations":["Remote"],"department":"Works","employment_type":null,"workplace":"remote","salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 2.\n\n- SQL\n\nNow with a sabbatical.","posted_at":"2026-02-01T15:00:00Z"}');
INSERT INTO versions VALUES(54,'{"title":"R&D Engineer 5","url":"https://acme.example/careers?gh_jid=5","company":"Acme","locations":["Remote"],"department":"Works","employment_type":null,"workplace":"remote","salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 5.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z"}');
INSERT INTO versions VALUES(55,'{"title":"C++ Developer 6","url":"https://acme.example/careers?gh_jid=6","company":"Acme","locations":["Lisbon"],"department":"Works","employment_type":null,"workplace":null,"salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 6.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z"}');
INSERT INTO versions VALUES(56,'{"title":"R&D Engineer 5","url":"https://acme.example/careers?gh_jid=5","company":null,"locations":[],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 5.\n\n- SQL","posted_at":"2026-02-06T08:00:00Z"}');
INSERT INTO versions VALUES(57,'{"title":"后端工程师 3","url":"https://acme.example/careers?gh_jid=1003","company":"Acme","locations":["Lisbon"],"department":"Works","employment_type":null,"workplace":null,"salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 3.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z"}');
INSERT INTO versions VALUES(58,'{"title":"Café Manager 22","url":"https://wombat.fa.ap1.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX_2/job/22","company":null,"locations":["Montréal, QC"],"department":null,"employment_type":null,"workplace":"onsite","salary":null,"description":"Build gears & clocks, lot 22.\n\n- SQL","posted_at":"2026-02-04T00:00:00Z"}');
INSERT INTO versions VALUES(59,'{"title":"C++ Developer 146","url":"https://json.example/json/jobs/view?id=146&lang=en&utm_source=list","company":null,"locations":["Remote"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 146.\n\n- SQL","posted_at":null}');
INSERT INTO versions VALUES(60,'{"title":"R&D Engineer 30","url":"https://jobs.lever.co/lever/0a1b2c3d-30","company":"Tarnwick","locations":["Lisbon"],"department":null,"employment_type":"Full-time","workplace":"hybrid","salary":{"min_minor":4000,"max_minor":5500,"currency":"USD","period":"hour","text":null},"description":"Build gears & clocks, lot 30.\n\n- SQL\n\nNow with a sabbatical.","posted_at":"2026-02-02T02:40:00Z"}');
INSERT INTO versions VALUES(61,'{"title":"Café Manager 42","url":"https://kranich.jobs.personio.de/job/42","company":null,"locations":["Lisbon"],"department":null,"employment_type":"Part-time","workplace":null,"salary":null,"description":"Tasks\n\nBuild gears & clocks, lot 42.\n\n- SQL","posted_at":null}');
INSERT INTO versions VALUES(62,'{"title":"Archivist","url":"https://other.example/1","company":null,"locations":[],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}');
INSERT INTO versions VALUES(63,'{"currency":"EUR","name":"Kettle","price_minor":2500}');
CREATE TABLE evidence (
	digest TEXT NOT NULL, 
	body JSON NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO evidence VALUES('3fbe4e2e73d58ef73dd7','{"pages":[{"url":"https://boards-api.greenhouse.io/v1/boards/broken/jobs?content=true&pay_transparency=true","status":200,"rows":1,"body_hash":"7da7e061422b3a67","total":1}],"end":"one reply holds the whole board","excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('1c17b6646958b3113bc6','{"pages":[{"url":"https://boards-api.greenhouse.io/v1/boards/acme/jobs?content=true&pay_transparency=true","status":200,"rows":4,"body_hash":"6893b3dd8228f2f2","total":4}],"end":"one reply holds the whole board","excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('ee7ac1d7685416d1273b','{"pages":[{"url":"https://api.lever.co/v0/postings/lever?mode=json","status":200,"rows":2,"body_hash":"6712ebdd591d2048"}],"end":"one reply holds the whole board","excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('4fb7b3e48907522437a7','{"pages":[{"url":"https://api.eu.lever.co/v0/postings/emptied?mode=json","status":200,"rows":2,"body_hash":"06e51131ebe28283"}],"end":"one reply holds the whole board","excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('310542f5691bac89e56a','{"pages":[{"url":"https://kranich.jobs.personio.de/xml?language=en","status":200,"rows":2,"body_hash":"0a6ef56722d97079"}],"end":"one reply holds the whole board","excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('0a8c672acc1a7755e7eb','{"pages":[{"url":"https://html.example/html","status":200,"rows":5,"body_hash":"a079b75ad29115eb"}],"end":"the last page leads to no other","excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('66a8ea7c4a048e2b02c2','{"pages":[{"url":"https://linkless.example/linkless","status":200,"rows":2,"body_hash":"e9fb2baecd5b5a28"}],"end":"the last page leads to no other","excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('efbeeae08798c6db60e7','{"pages":[{"url":"https://wombat.fa.ap1.oraclecloud.com/hcmRestApi/resources/latest/recruitingCEJobRequisitions?onlyData=true&expand=requisitionList.secondaryLocations&finder=findReqs;siteNumber=CX_2,limit=200,offset=0,sortBy=POSTING_DATES_DESC","status":200,"rows":2,"body_hash":"b9212b2e952801ad","total":2}],"end":"every page up to the declared total was read","excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('8e180141808d92a702fd','{"pages":[{"url":"https://moved.example/moved","status":200,"rows":3,"body_hash":"d082c201a90bea4d"}],"end":"the last page leads to no other","excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('5f14077bdebe5b8f50c1','{"pages":[{"url":"https://json.example/json?key=${BOARD_KEY}&country=pt","status":200,"rows":6,"body_hash":"f1b77eafcc3f3fd4","total":6}],"end":"one reply holds it all","excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('b4e88841eb15798351b5','{"pages":[{"url":"https://orrery.wd3.myworkdayjobs.com/wday/cxs/orrery/Careers/jobs","status":200,"rows":3,"body_hash":"d3c61c9feae03b9a","total":3}],"end":"the declared total was reached","excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('7a65928a76b5c162c572','{"pages":[{"url":"https://jsonld.example/jsonld","status":200,"rows":6,"body_hash":"952f54b9dc4a63e1"}],"end":"one page holds the whole board","excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('f1b3d26ce2fc9b94d14d','{"pages":[{"url":"https://feed.example/feed/${BOARD_KEY}/jobs.rss","status":200,"rows":5,"body_hash":"efba4b9bd198a1d8"}],"end":null,"excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('670088bb04313d5a1c94','{"pages":[{"url":"https://detailed.example/detailed","status":200,"rows":4,"body_hash":"19d085e58738a468"}],"end":"the last page leads to no other","excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('a7d67d80ebcbf4c93950','{"pages":[{"url":"https://sitemap.example/sitemap.xml","status":200,"rows":5,"body_hash":"d9a340ce1459a704"}],"end":"every sitemap was read to its end","excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('41fc281c7689d4dde07d','{"pages":[{"url":"https://boards-api.greenhouse.io/v1/boards/broken/jobs?content=true&pay_transparency=true","status":500,"rows":0,"body_hash":"e4b25fa6808310ca"}],"end":null,"excerpt":"Something went wrong","failed_details":{}}');
INSERT INTO evidence VALUES('0eda01095f0486bcb398','{"pages":[{"url":"https://html.example/html","status":200,"rows":6,"body_hash":"6540b10129789adb"}],"end":"the last page leads to no other","excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('4797ccd438b3dd0be125','{"pages":[{"url":"https://boards-api.greenhouse.io/v1/boards/acme/jobs?content=true&pay_transparency=true","status":200,"rows":5,"body_hash":"830d48a0d221a2ff","total":5}],"end":"one reply holds the whole board","excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('9672e3a220501e769384','{"pages":[{"url":"https://moved.example/moved?team=works","status":200,"rows":2,"body_hash":"fd3bf0ab75225bd3"}],"end":"the last page leads to no other","excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('34d82050303eaeddd398','{"pages":[{"url":"https://orrery.wd3.myworkdayjobs.com/wday/cxs/orrery/Careers/jobs","status":200,"rows":2,"body_hash":"1ba8cba9ac5b3164","total":2}],"end":"the declared total was reached","excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('a289d31f4ae5b19f1d84','{"pages":[{"url":"https://feed.example/feed/${BOARD_KEY}/jobs.rss","status":200,"rows":6,"body_hash":"7b033dba12097d68"}],"end":null,"excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('eff0257c9e537a6d4ec4','{"pages":[{"url":"https://boards-api.greenhouse.io/v1/boards/acme/jobs?content=true&pay_transparency=true","status":200,"rows":5,"body_hash":"60e192bbddf4fd55","total":5}],"end":"one reply holds the whole board","excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('6634399c1df7c9052e86','{"pages":[{"url":"https://api.eu.lever.co/v0/postings/emptied?mode=json","status":200,"rows":0,"body_hash":"831154110e30ac6a","empty":"Lever sent an empty list of postings"}],"end":"one reply holds the whole board","excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('06ab59a4d5b5edae33aa','{"pages":[{"url":"https://moved.example/moved?team=mill","status":200,"rows":1,"body_hash":"626e3693c6c8c18d"}],"end":"the last page leads to no other","excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('7d26a44f13cc334fe71a','{"pages":[{"url":"https://orrery.wd3.myworkdayjobs.com/wday/cxs/orrery/Careers/jobs","status":200,"rows":3,"body_hash":"d3c61c9feae03b9a","total":3}],"end":"the declared total was reached","excerpt":null,"failed_details":{"R12":"http_error: HTTP 500 Internal Server Error"}}');
INSERT INTO evidence VALUES('08e262ec38f4db803e9d','{"pages":[{"url":"https://sitemap.example/sitemap.xml","status":200,"rows":6,"body_hash":"14fbd047f5dc2dfc"}],"end":"every sitemap was read to its end","excerpt":null,"failed_details":{"https://sitemap.example/sitemap/jobs/175":"http_error: HTTP 500 Internal Server Error"}}');
INSERT INTO evidence VALUES('4081bca6340ee42e9712','{"pages":[{"url":"https://wombat.fa.ap1.oraclecloud.com/hcmRestApi/resources/latest/recruitingCEJobRequisitions?onlyData=true&expand=requisitionList.secondaryLocations&finder=findReqs;siteNumber=CX_2,limit=200,offset=0,sortBy=POSTING_DATES_DESC","status":200,"rows":3,"body_hash":"8fb9cd63f16c1eda","total":3}],"end":"every page up to the declared total was read","excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('0fe566b46d9702d702c8','{"pages":[{"url":"https://json.example/json?key=${BOARD_KEY}&country=pt","status":200,"rows":7,"body_hash":"d0d2f793e7270373","total":7}],"end":"one reply holds it all","excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('6b641f225d2b568bba45','{"pages":[{"url":"https://api.lever.co/v0/postings/lever?mode=json","status":200,"rows":2,"body_hash":"74542b7819db8aa9"}],"end":"one reply holds the whole board","excerpt":null,"failed_details":{}}');
INSERT INTO evidence VALUES('06c40e393c22077f9741','{"pages":[{"url":"https://kranich.jobs.personio.de/xml?language=en","status":200,"rows":3,"body_hash":"6e0b8b6a9493d8d7"}],"end":"one reply holds the whole board","excerpt":null,"failed_details":{}}');
CREATE TABLE channels (
	name TEXT NOT NULL, 
	failures INTEGER NOT NULL, 
	failing_since DOUBLE, 
	last_error TEXT, 
	retry_at DOUBLE, 
	not_before DOUBLE, 
	reported BOOLEAN NOT NULL, 
	last_sent DOUBLE, 
	PRIMARY KEY (name)
);
INSERT INTO channels VALUES('hook',1,1773306600.0,'127.0.0.1:33569 answered 503 Service Unavailable',1773306628.5090615749,NULL,0,1773306000.0);
INSERT INTO channels VALUES('mail',0,NULL,NULL,NULL,NULL,0,1773306000.0);
CREATE TABLE host_waits (
	host TEXT NOT NULL, 
	until DOUBLE NOT NULL, 
	PRIMARY KEY (host)
);
CREATE TABLE host_turns (
	host TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	gap DOUBLE NOT NULL, 
	PRIMARY KEY (host)
);
CREATE TABLE shared_settings (
	digest TEXT NOT NULL, 
	body JSON NOT NULL, 
	PRIMARY KEY (digest)
);
CREATE TABLE source_settings (
	name TEXT NOT NULL, 
	spider TEXT NOT NULL, 
	body JSON NOT NULL, 
	PRIMARY KEY (name)
);
CREATE TABLE jobs (
	id TEXT NOT NULL, 
	node TEXT NOT NULL, 
	state TEXT NOT NULL, 
	error TEXT, 
	lease_holder TEXT, 
	lease_until DOUBLE, 
	PRIMARY KEY (id)
);
CREATE TABLE handed (
	source TEXT NOT NULL, 
	job_id TEXT, 
	crashes INTEGER NOT NULL, 
	crashed_at DOUBLE NOT NULL, 
	PRIMARY KEY (source)
);
CREATE TABLE failing_nodes (
	node TEXT NOT NULL, 
	error TEXT NOT NULL, 
	PRIMARY KEY (node)
);
CREATE TABLE robots (
	origin TEXT NOT NULL, 
	body TEXT NOT NULL, 
	fetched_at DOUBLE NOT NULL, 
	PRIMARY KEY (origin)
);
INSERT INTO robots VALUES('http://127.0.0.1:54377','',1773306000.0);
CREATE TABLE postings (
	source_id INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	first_seen DOUBLE NOT NULL, 
	pk INTEGER NOT NULL, 
	version INTEGER, 
	state TEXT NOT NULL, 
	title TEXT, 
	misses INTEGER NOT NULL, 
	missed_at DOUBLE, 
	closed_at DOUBLE, 
	held BOOLEAN NOT NULL, 
	covered BOOLEAN NOT NULL, 
	retired BOOLEAN NOT NULL, 
	waits INTEGER NOT NULL, 
	reader TEXT, 
	row_hash TEXT, 
	content_hash TEXT, 
	link_hash TEXT, 
	read_at DOUBLE, 
	tried_at DOUBLE, 
	seen_at DOUBLE, 
	refreshed_at DOUBLE, 
	url_key TEXT, 
	repost_of TEXT, 
	repost_since DOUBLE, 
	PRIMARY KEY (pk), 
	UNIQUE (source_id, id), 
	FOREIGN KEY(source_id) REFERENCES sources (id), 
	FOREIGN KEY(version) REFERENCES versions (id)
);
INSERT INTO postings VALUES(2,'60',1772442000.0,1,1,'active','R&D Engineer 60',0,NULL,NULL,0,0,0,0,'644a8d5dc4673b824b97','21dc12e92e58797f','eee1793421c833faaed8','fb7edacd10bc2d0f0a1a',1772442000.0,NULL,NULL,NULL,'e53bf93f8a315270ebae',NULL,NULL);
INSERT INTO postings VALUES(1,'1',1772442000.0,2,2,'active','C++ Developer 1',0,NULL,NULL,0,0,0,0,'644a8d5dc4673b824b97','c4a9ce452d7d75d2','d47cf9017e132e9bd26e','94775f698386a31889e9',1772442000.0,NULL,NULL,NULL,'cf69d1d94a77f48a7e9d',NULL,NULL);
INSERT INTO postings VALUES(1,'2',1772442000.0,3,53,'active','Café Manager 2',0,NULL,NULL,0,0,0,0,'644a8d5dc4673b824b97','b27754d7485866e5','b098a5ecf918bdd65e9f','4aebf90799f917cc0af5',1772528400.0,NULL,NULL,NULL,'c54ad53dfe6ff41fea6c',NULL,NULL);
INSERT INTO postings VALUES(1,'3',1772442000.0,4,4,'deleted','后端工程师 3',2,1772528400.0,1772874000.0,0,0,0,0,'644a8d5dc4673b824b97','25d4cc4d91921748','37eb9716e28f27dc84eb','e112f5461daa820afb2f',1772442000.0,NULL,1772442000.0,1772442000.0,'71c54890bfd46cec442c',NULL,NULL);
INSERT INTO postings VALUES(1,'4',1772442000.0,5,5,'pending_delete','Analyst (m/w/d) 4',1,1773306000.0,NULL,0,0,0,0,'644a8d5dc4673b824b97','0f107bdddd01f7a0','d3f9ec077e6681d61217','946f0beee0e141967128',1772442000.0,NULL,1772874000.0,1772874000.0,'0f901eeec7f2c1d9b528',NULL,NULL);
INSERT INTO postings VALUES(5,'0a1b2c3d-30',1772442000.0,6,60,'active','R&D Engineer 30',0,NULL,NULL,0,0,0,0,'be27e60d1ff2cc795df8','faea92a4946f0614','4d8d0d688a90e8157ba6','486533d52733fbfe1725',1773307200.0,NULL,NULL,NULL,'8d56c06c929e2f42e930',NULL,NULL);
INSERT INTO postings VALUES(5,'0a1b2c3d-31',1772442000.0,7,7,'active','C++ Developer 31',0,NULL,NULL,0,0,0,0,'be27e60d1ff2cc795df8','dbb81fce5680f35f','90867fea480a64adfd31','18b7eb56c6f0232f0324',1772442000.0,NULL,NULL,NULL,'77c1aa61d0030984a1f2',NULL,NULL);
INSERT INTO postings VALUES(6,'0a1b2c3d-50',1772442000.0,8,8,'pending_delete','R&D Engineer 50',1,1773306000.0,NULL,1,0,0,0,'1358f018f33b52d25afe','45cb7ad792485eef','4c5cc0aae4aa1981eb46','5a139558315341cfb42b',1772442000.0,NULL,1772874000.0,1772874000.0,'c00af41df589a2e38e77',NULL,NULL);
INSERT INTO postings VALUES(6,'0a1b2c3d-51',1772442000.0,9,9,'pending_delete','C++ Developer 51',1,1773306000.0,NULL,1,0,0,0,'1358f018f33b52d25afe','10c395eadf8cb94b','2f0de2a4bd0400776379','aad2b058aed991ed1842',1772442000.0,NULL,1772874000.0,1772874000.0,'f45987ccc35bde69a675',NULL,NULL);
INSERT INTO postings VALUES(7,'40',1772442000.0,10,10,'active','R&D Engineer 40',0,NULL,NULL,0,0,0,0,'36e078391dd60b61a8ac','17c2158c7d77a696','6a2d894be0aed721e7d4','84754539bc5913a9b3c1',1772442000.0,NULL,NULL,NULL,'9869efe58f8708cb9ce5',NULL,NULL);
INSERT INTO postings VALUES(7,'41',1772442000.0,11,11,'active','C++ Developer 41',0,NULL,NULL,0,0,0,0,'36e078391dd60b61a8ac','c84c8e69da40e58f','2b630e1d1ed04084b528','4c01c499a3d4640f5804',1772442000.0,NULL,NULL,NULL,'c7007801f571071e977a',NULL,NULL);
INSERT INTO postings VALUES(8,'https://html.example/html/jobs/100',1772442000.0,12,12,'active','R&D Engineer 100',0,NULL,NULL,0,0,0,0,'6d715839c25f09a2cf5f','9ecefcf0281d8c80','2d061bba8adbee096f80','9058a97e993a935a8e77',1772442000.0,NULL,NULL,NULL,'9918750b1b4e0606eaf5',NULL,NULL);
INSERT INTO postings VALUES(8,'https://html.example/html/jobs/view?id=101&lang=en',1772442000.0,13,13,'active','C++ Developer 101',0,NULL,NULL,0,0,0,0,'6d715839c25f09a2cf5f','9fe618fc82ee1889','812e2067e6b161aca1c4','c0b37f5f7019d113d1ad',1772442000.0,NULL,NULL,NULL,'c7f273b16346f2f656d1',NULL,NULL);
INSERT INTO postings VALUES(8,'https://html.example/html/jobs/102?ref=board',1772442000.0,14,14,'active','Café Manager 102',0,NULL,NULL,0,0,0,0,'6d715839c25f09a2cf5f','6a0c3299a6ea76e2','ae8799c438eb71b14ad6','8ade12dcab6699c07316',1772442000.0,NULL,NULL,NULL,'30c07509e82f3cc09523',NULL,NULL);
INSERT INTO postings VALUES(8,'https://html.example/html/jobs/caf%C3%A9-103',1772442000.0,15,15,'active','后端工程师 103',0,NULL,NULL,0,0,0,0,'6d715839c25f09a2cf5f','e3b815409d1e7675','f81e53a093b145c76441','d2742fae3f1a00c7a62b',1772442000.0,NULL,NULL,NULL,'f4b6144538521305b93a',NULL,NULL);
INSERT INTO postings VALUES(8,'https://html.example/html/jobs#/opening/104',1772442000.0,16,16,'active','Analyst (m/w/d) 104',0,NULL,NULL,0,0,0,0,'6d715839c25f09a2cf5f','bbd4cea680c164fb','948b1dc34a86e9b3f709','265a287829f9dbc4636b',1772442000.0,NULL,NULL,NULL,'323c32a562f169461473',NULL,NULL);
INSERT INTO postings VALUES(10,'R&D Engineer 120 | Lisbon',1772442000.0,17,17,'active','R&D Engineer 120',0,NULL,NULL,0,0,0,0,'f7f59799a77a75be1077','e4834dd6e1bfa0ff','fdbb8a5fe9d395c380ce','25090bd11f524d810c6a',1772442000.0,NULL,NULL,NULL,'e1ca149e4e0aa248690f',NULL,NULL);
INSERT INTO postings VALUES(10,'Café Manager 122 | Remote',1772442000.0,18,18,'active','Café Manager 122',0,NULL,NULL,0,0,0,0,'f7f59799a77a75be1077','c1ead4916be13d17','ba55da91ea0d50439adb','25090bd11f524d810c6a',1772442000.0,NULL,NULL,NULL,'e1ca149e4e0aa248690f',NULL,NULL);
INSERT INTO postings VALUES(4,'20',1772442000.0,19,19,'active','R&D Engineer 20',0,NULL,NULL,0,0,0,0,'9ba7624ed3869876df4a','4cb06bbbb3de9b40','c3011d33bee23a0b2dbe','3e4514f18d42b7ab7b45',1773306000.0,NULL,NULL,1773306000.0,'5eae2f1ddb0a18192b94',NULL,NULL);
INSERT INTO postings VALUES(4,'21',1772442000.0,20,20,'active','C++ Developer 21',0,NULL,NULL,0,0,0,0,'9ba7624ed3869876df4a','904ae0dd0919938d','6bce00f669a1b377f935','e99fd4e57e0ba477892d',1773306000.0,NULL,NULL,1773306000.0,'e1fa5442d90f462db5bd',NULL,NULL);
INSERT INTO postings VALUES(11,'https://moved.example/moved/jobs/130',1772442000.0,21,21,'active','R&D Engineer 130',0,NULL,NULL,0,0,0,0,'6d715839c25f09a2cf5f','5f32102b0a0df68c','3856a707f46714e46b4a','b8f48d070f280ae0ca48',1772442000.0,NULL,NULL,NULL,'d121350a200cf1e0763f',NULL,NULL);
INSERT INTO postings VALUES(11,'https://moved.example/moved/jobs/view?id=131&lang=en',1772442000.0,22,22,'pending_delete','C++ Developer 131',1,1773306000.0,NULL,0,0,1,0,'6d715839c25f09a2cf5f','d0cfcb8bfcec02d7','50570330b9f4d6c35b98','dee2c19765b0a70600ac',1772442000.0,NULL,1772874000.0,1772874000.0,'7e1c17fea8d64f1e7c60',NULL,NULL);
INSERT INTO postings VALUES(11,'https://moved.example/moved/jobs/132?ref=board',1772442000.0,23,23,'deleted','Café Manager 132',2,1772528400.0,1772874000.0,0,0,1,0,'6d715839c25f09a2cf5f','38ec985c1bf31c1b','481de2703f1a3a6f648d','e7b8c941f2cf72e02c71',1772442000.0,NULL,1772442000.0,1772442000.0,'8a25f10e701f076d4b13',NULL,NULL);
INSERT INTO postings VALUES(12,'https://json.example/json/jobs/140',1772442000.0,24,24,'active','R&amp;D Engineer 140',0,NULL,NULL,0,0,0,0,'5808965292f8b902c99c','032295840cc07bfa','c1f4314a21e4742d3076','a8fd6717da8b318204fc',1772442000.0,NULL,NULL,NULL,'ab9c25d2d5079479439b',NULL,NULL);
INSERT INTO postings VALUES(12,'https://json.example/json/jobs/view?id=141&lang=en',1772442000.0,25,25,'active','C++ Developer 141',0,NULL,NULL,0,0,0,0,'5808965292f8b902c99c','0d8a237df24526f6','471ffd87d1de3114bec2','e9c2a76e8084f7ab6200',1772442000.0,NULL,NULL,NULL,'83c0f6cfaa887008cb47',NULL,NULL);
INSERT INTO postings VALUES(12,'https://json.example/json/jobs/142?ref=board',1772442000.0,26,26,'active','Café Manager 142',0,NULL,NULL,0,0,0,0,'5808965292f8b902c99c','85d3ebe6a0376aca','c1e695fd7dadc7860369','20ad5417335ba8456258',1772442000.0,NULL,NULL,NULL,'dfed4c64400cfc9c43af',NULL,NULL);
INSERT INTO postings VALUES(12,'https://json.example/json/jobs/caf%C3%A9-143',1772442000.0,27,27,'active','后端工程师 143',0,NULL,NULL,0,0,0,0,'5808965292f8b902c99c','5e98c2794e2f72eb','e73b2c0041b614d869df','fb89e76b4d693012467b',1772442000.0,NULL,NULL,NULL,'acb208877e96c3edf69f',NULL,NULL);
INSERT INTO postings VALUES(12,'https://json.example/json/jobs#/opening/144',1772442000.0,28,28,'active','Analyst (m/w/d) 144',0,NULL,NULL,0,0,0,0,'5808965292f8b902c99c','cedbbfa4e1aed92f','eca105169f84266beca8','ae274ba58feeb69c913e',1772442000.0,NULL,NULL,NULL,'c70356e1005aae41e4b6',NULL,NULL);
INSERT INTO postings VALUES(12,'R&amp;D Engineer 145 | Montréal, QC',1772442000.0,29,29,'active','R&amp;D Engineer 145',0,NULL,NULL,0,0,0,0,'5808965292f8b902c99c','93db41f2516438ee','0d3458bfc444ac1619e2','ca0a3c0a0906688aab9d',1772442000.0,NULL,NULL,NULL,'4773d7b2f559d0a37fe7',NULL,NULL);
INSERT INTO postings VALUES(3,'R10',1772442000.0,30,30,'active','R&D Engineer 10',0,NULL,NULL,0,0,0,0,'541b3e1a990fef733078','fed363bae66ee5bf','894e1861efcbaa3b48c1','48f3e2fbb23858f02b3a',1773306000.0,NULL,NULL,NULL,'ec78ed5670905300402b',NULL,NULL);
INSERT INTO postings VALUES(3,'R11',1772442000.0,31,31,'active','C++ Developer 11',0,NULL,NULL,0,0,0,0,'541b3e1a990fef733078','8bc7f4ebac467635','7d7c31e61adf6129bea1','5ffa7eaf207633ab533e',1773306000.0,NULL,NULL,NULL,'28da225ccc818cb15367',NULL,NULL);
INSERT INTO postings VALUES(3,'R12',1772442000.0,32,32,'restore_pending','Café Manager 12',0,NULL,1772874000.0,0,0,0,0,'541b3e1a990fef733078','c5f9699ef34a5359','5ee213522f919479b637','a8ebbf5b349b6e031130',1772442000.0,1773306000.0,NULL,1772442000.0,'815ce2e6b50161e5c4c5',NULL,NULL);
INSERT INTO postings VALUES(13,'https://jsonld.example/jsonld/jobs/150',1772442000.0,33,33,'active','R&D Engineer 150',0,NULL,NULL,0,0,0,0,'b3798e2372dee6bd8099','347eb424c9deae38','4a7ec3ab3472bfec3f2c','5dd57bca6eaedfc3ba25',1772442000.0,NULL,NULL,NULL,'350cd879e5e1c877b451',NULL,NULL);
INSERT INTO postings VALUES(13,'https://jsonld.example/jsonld/jobs/view?id=151&lang=en',1772442000.0,34,34,'active','C++ Developer 151',0,NULL,NULL,0,0,0,0,'b3798e2372dee6bd8099','38c929055b8859a4','f53efa228525af51f189','ca77950bf5ab2b77256f',1772442000.0,NULL,NULL,NULL,'f1ebdd9cb4db0af1342a',NULL,NULL);
INSERT INTO postings VALUES(13,'https://jsonld.example/jsonld/jobs/152?ref=board',1772442000.0,35,35,'active','Café Manager 152',0,NULL,NULL,0,0,0,0,'b3798e2372dee6bd8099','bf86564a463ba5d0','5d1e17b02fe172659e60','0daab3e9dca00df8f36c',1772442000.0,NULL,NULL,NULL,'6e8dd319ce8e11ef3ea8',NULL,NULL);
INSERT INTO postings VALUES(13,'https://jsonld.example/jsonld/jobs/caf%C3%A9-153',1772442000.0,36,36,'active','后端工程师 153',0,NULL,NULL,0,0,0,0,'b3798e2372dee6bd8099','acd47a587fe91bb7','1b10095935eab587adca','786d8970a39b0ce7aab2',1772442000.0,NULL,NULL,NULL,'f73acf5bb29fa3a4a5d4',NULL,NULL);
INSERT INTO postings VALUES(13,'https://jsonld.example/jsonld/jobs#/opening/154',1772442000.0,37,37,'active','Analyst (m/w/d) 154',0,NULL,NULL,0,0,0,0,'b3798e2372dee6bd8099','f7cbd0594a758e63','23b813f53b3538c55123','33807daa81525dada854',1772442000.0,NULL,NULL,NULL,'81202b9aef07f666898a',NULL,NULL);
INSERT INTO postings VALUES(13,'R&D Engineer 155 | Remote',1772442000.0,38,38,'active','R&D Engineer 155',0,NULL,NULL,0,0,0,0,'b3798e2372dee6bd8099','5c1fba84eac09e0c','310e5265ac7cfe3eabf8','e4a5a7011d5f8699e903',1772442000.0,NULL,NULL,NULL,'362f5a0fbde02eee87bf',NULL,NULL);
INSERT INTO postings VALUES(14,'https://feed.example/feed/jobs/160',1772442000.0,39,39,'active','R&D Engineer 160',0,NULL,NULL,0,0,0,0,'c7ebf17952589077a4ca','9b418314085271c6','e7712486e92e8def74cf','013f508242ff932ed9a6',1772442000.0,NULL,NULL,NULL,'c844fd9e46f0add4a5c2',NULL,NULL);
INSERT INTO postings VALUES(14,'https://feed.example/feed/jobs/view?id=161&lang=en',1772442000.0,40,40,'active','C++ Developer 161',0,NULL,NULL,0,0,0,0,'c7ebf17952589077a4ca','1ed86dcd248faed6','2d043897b951fa41e1c0','65a5390cda69df13bfce',1772442000.0,NULL,NULL,NULL,'cf005a23b39637bb2e8b',NULL,NULL);
INSERT INTO postings VALUES(14,'https://feed.example/feed/jobs/162?ref=board',1772442000.0,41,41,'active','Café Manager 162',0,NULL,NULL,0,0,0,0,'c7ebf17952589077a4ca','9f1bb9f0ba2c3ef9','e204070a07057da9a4d4','0ef64191803a1fe2b0b3',1772442000.0,NULL,NULL,NULL,'6440e53be845f3ed397c',NULL,NULL);
INSERT INTO postings VALUES(14,'https://feed.example/feed/jobs/caf%C3%A9-163',1772442000.0,42,42,'active','后端工程师 163',0,NULL,NULL,0,0,0,0,'c7ebf17952589077a4ca','a7cebc862953ce02','953882691b3ea7e7a3ff','4b668d2923ec7ce80f4f',1772442000.0,NULL,NULL,NULL,'ac74b43ffb4d01fb9afc',NULL,NULL);
INSERT INTO postings VALUES(14,'https://feed.example/feed/jobs#/opening/164',1772442000.0,43,43,'active','Analyst (m/w/d) 164',0,NULL,NULL,0,0,0,0,'c7ebf17952589077a4ca','5aad8743958b9b12','53db648abfa72156ca54','5543366d52dc18bdae85',1772442000.0,NULL,NULL,NULL,'4ce8ffb679fd24e33460',NULL,NULL);
INSERT INTO postings VALUES(9,'https://detailed.example/detailed/jobs/110',1772442000.0,44,44,'active','R&D Engineer 110',0,NULL,NULL,0,0,0,0,'804e6657d78b1a0bc5a5','aa70c7fa9f71d459','34b79d9c04e14ef67634','99469286f38f6c6c2514',1773306000.0,NULL,NULL,NULL,'1e9f7a375bcf134238a9',NULL,NULL);
INSERT INTO postings VALUES(9,'https://detailed.example/detailed/jobs/view?id=111&lang=en',1772442000.0,45,45,'active','C++ Developer 111',0,NULL,NULL,0,0,0,0,'804e6657d78b1a0bc5a5','2cc05b6874e87917','6f7bb906fc1959863d7f','127dfa6aa14f6974b412',1773306000.0,NULL,NULL,NULL,'2243e5a3d1a758cf5e89',NULL,NULL);
INSERT INTO postings VALUES(9,'https://detailed.example/detailed/jobs/112',1772442000.0,46,46,'active','Café Manager 112',0,NULL,NULL,0,0,0,0,'804e6657d78b1a0bc5a5','87ee15e8731e76b9','3106a4f8052cdd27b91d','c59dadb109f79557d95a',1773306000.0,NULL,NULL,NULL,'3bffa9ddedae9eb10a39',NULL,NULL);
INSERT INTO postings VALUES(9,'https://detailed.example/detailed/jobs/caf%C3%A9-113',1772442000.0,47,47,'active','后端工程师 113',0,NULL,NULL,0,0,0,0,'804e6657d78b1a0bc5a5','0402fabd6c9662e6','a035ac21feb438ab4f7b','27cdf70e25d8b4268856',1773306000.0,NULL,NULL,NULL,'41269b1f70093c023325',NULL,NULL);
INSERT INTO postings VALUES(15,'https://sitemap.example/sitemap/jobs/170',1772442000.0,48,48,'active','R&D Engineer 170',0,NULL,NULL,0,0,0,0,'a4bbcd30018020ef9646','997cf2fc6ad4f893','7577da2d2ffcc0c8f4c2','dbb34f92c46636d56e13',1773306000.0,NULL,NULL,NULL,'3e7817989d037832dd76',NULL,NULL);
INSERT INTO postings VALUES(15,'https://sitemap.example/sitemap/jobs/view?id=171&lang=en',1772442000.0,49,49,'active','C++ Developer 171',0,NULL,NULL,0,0,0,0,'a4bbcd30018020ef9646','8c69754760786a96','502f1c847545546ef56f','e313f4c0808cba293aa3',1773306000.0,NULL,NULL,NULL,'ccb5760c90e7a7895c18',NULL,NULL);
INSERT INTO postings VALUES(15,'https://sitemap.example/sitemap/jobs/172?ref=board',1772442000.0,50,50,'active','Café Manager 172',0,NULL,NULL,0,0,0,0,'a4bbcd30018020ef9646','7c725b498a40f0a0','6dd85c2de06e172e7945','c4acf34d838acd6cb1ae',1773306000.0,NULL,NULL,NULL,'1a2a13c176bc8a29b038',NULL,NULL);
INSERT INTO postings VALUES(15,'https://sitemap.example/sitemap/jobs/caf%C3%A9-173',1772442000.0,51,51,'active','后端工程师 173',0,NULL,NULL,0,0,0,0,'a4bbcd30018020ef9646','49a20e4e43bdb234','ea6bfb2feb5c73172a3e','5f3564bae6464b54fcfd',1773306000.0,NULL,NULL,NULL,'caba53640be0ac5b1b25',NULL,NULL);
INSERT INTO postings VALUES(15,'https://sitemap.example/sitemap/about',1772442000.0,52,NULL,'remembered',NULL,0,NULL,NULL,0,0,0,0,NULL,'c251e4856438ab6c',NULL,NULL,NULL,1772874000.0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO postings VALUES(8,'https://html.example/html/jobs/view?id=106&lang=en',1772528400.0,53,52,'active','C++ Developer 106',0,NULL,NULL,0,0,0,0,'6d715839c25f09a2cf5f','b94cbc9d6f68dba4','83993e6ba47fad18fb65','b236996c16bf8f34bd4a',1772528400.0,NULL,NULL,NULL,'84c01d0847c6d1a5278a',NULL,NULL);
INSERT INTO postings VALUES(1,'5',1772528400.0,54,54,'active','R&D Engineer 5',0,NULL,NULL,0,0,0,0,'644a8d5dc4673b824b97','af82675a63d3a8fc','ec589785d452ded51c8a','451bc6a2b7d2a44266e0',1772528400.0,NULL,NULL,NULL,'9526b70f3e515ef82111',NULL,NULL);
INSERT INTO postings VALUES(1,'6',1772528400.0,55,55,'active','C++ Developer 6',0,NULL,NULL,0,0,0,0,'644a8d5dc4673b824b97','467995b1e882b174','d865ab1398bd144eb8b9','ab3478ec62005cb15138',1772528400.0,NULL,NULL,NULL,'17a820121694481bcbe6',NULL,NULL);
INSERT INTO postings VALUES(14,'https://acme.example/careers?gh_jid=5',1772874000.0,56,56,'active','R&D Engineer 5',0,NULL,NULL,0,0,0,0,'c7ebf17952589077a4ca','4309111ad52ca54a','d4a834f8a4162055f87e','1fe59f00a9fdb3f83ff6',1772874000.0,NULL,NULL,NULL,'9526b70f3e515ef82111',NULL,NULL);
INSERT INTO postings VALUES(1,'1003',1773306000.0,57,57,'active','后端工程师 3',0,NULL,NULL,0,0,0,0,'644a8d5dc4673b824b97','5588632eb93e49f2','37eb9716e28f27dc84eb','151fe9b5025c9de4aa36',1773306000.0,NULL,NULL,NULL,'fd1c6b6900db2c3b47d0','3',1772442000.0);
INSERT INTO postings VALUES(15,'https://sitemap.example/sitemap/jobs/175',1773306000.0,58,NULL,'remembered',NULL,0,NULL,NULL,0,0,0,1,NULL,NULL,NULL,NULL,NULL,1773306000.0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO postings VALUES(4,'22',1773306600.0,59,58,'active','Café Manager 22',0,NULL,NULL,0,0,0,0,'9ba7624ed3869876df4a','887db40f90dc84b4','fae280c099134bf370c3','054dd2a080ee8233523a',1773306600.0,NULL,NULL,NULL,'4efb825074423253be5f',NULL,NULL);
INSERT INTO postings VALUES(12,'https://json.example/json/jobs/view?id=146&lang=en',1773307200.0,60,59,'active','C++ Developer 146',0,NULL,NULL,0,0,0,0,'5808965292f8b902c99c','9e784c2828ff7f7c','d24af4511f04bdf0df92','53ff3536b82f53b98fe5',1773307200.0,NULL,NULL,NULL,'377c2b551badc712d4ca',NULL,NULL);
INSERT INTO postings VALUES(7,'42',1773307200.0,61,61,'active','Café Manager 42',0,NULL,NULL,0,0,0,0,'36e078391dd60b61a8ac','234d61d0c7911a91','0c74a0114c10cc4e31a7','da8c5b9abb3b0ffeb815',1773307200.0,NULL,NULL,NULL,'1356e39a1ed2e16889ae',NULL,NULL);
INSERT INTO postings VALUES(16,'job',1773307200.0,62,62,'active','Archivist',0,NULL,NULL,0,0,0,0,'import',NULL,'6b14b8f050a23e0d195c','3a23e0ae3e4c5d54a068',1773307200.0,NULL,NULL,NULL,'25ed6d436c7ce2b8ac17',NULL,NULL);
INSERT INTO postings VALUES(16,'product',1773307200.0,63,63,'active','Kettle',0,NULL,NULL,0,0,0,0,'import',NULL,'bde4cdcc0eb955bfeb81','eca5647513976148b360',1773307200.0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO postings VALUES(16,'unread',1773307200.0,64,NULL,'remembered',NULL,0,NULL,NULL,0,1,0,1,NULL,NULL,NULL,NULL,NULL,1773307200.0,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE runs (
	id INTEGER NOT NULL, 
	source_id INTEGER NOT NULL, 
	run_id TEXT NOT NULL, 
	outcome TEXT NOT NULL, 
	baseline BOOLEAN NOT NULL, 
	started_at DOUBLE NOT NULL, 
	finished_at DOUBLE NOT NULL, 
	listed INTEGER NOT NULL, 
	declared_total BIGINT, 
	requests INTEGER NOT NULL, 
	open INTEGER NOT NULL, 
	reasons JSON NOT NULL, 
	changes JSON NOT NULL, 
	evidence_digest TEXT, 
	input_hash TEXT, 
	report JSON, 
	job_id TEXT, 
	node TEXT, 
	code_version TEXT, 
	PRIMARY KEY (id), 
	UNIQUE (run_id, source_id), 
	FOREIGN KEY(source_id) REFERENCES sources (id)
);
INSERT INTO runs VALUES(1,2,'c73186203144','complete',1,1772442000.0,1772442000.0,1,1,1,1,'[]','{"added":1}','3fbe4e2e73d58ef73dd7',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(2,1,'fa6d182bf460','complete',1,1772442000.0,1772442000.0,4,4,1,4,'[]','{"added":4}','1c17b6646958b3113bc6',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(3,5,'81e43ed20633','complete',1,1772442000.0,1772442000.0,2,NULL,1,2,'[]','{"added":2}','ee7ac1d7685416d1273b',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(4,6,'e94f0c488716','complete',1,1772442000.0,1772442000.0,2,NULL,1,2,'[]','{"added":2}','4fb7b3e48907522437a7',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(5,7,'310d3cfb23c9','complete',1,1772442000.0,1772442000.0,2,NULL,1,2,'[]','{"added":2}','310542f5691bac89e56a',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(6,8,'2dc62fbb43c8','complete',1,1772442000.0,1772442000.0,5,NULL,1,5,'[]','{"added":5}','0a8c672acc1a7755e7eb',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(7,10,'60461665fec1','complete',1,1772442000.0,1772442000.0,2,NULL,1,2,'[]','{"added":2}','66a8ea7c4a048e2b02c2',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(8,4,'b8b41c1689a1','complete',1,1772442000.0,1772442000.0,2,2,3,2,'[]','{"added":2}','efbeeae08798c6db60e7',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(9,11,'2099ec918415','complete',1,1772442000.0,1772442000.0,3,NULL,1,3,'[]','{"added":3}','8e180141808d92a702fd',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(10,12,'94b0848f90e0','complete',1,1772442000.0,1772442000.0,6,6,1,6,'[]','{"added":6}','5f14077bdebe5b8f50c1',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(11,3,'cc195a9350f0','complete',1,1772442000.0,1772442000.0,3,3,4,3,'[]','{"added":3}','b4e88841eb15798351b5',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(12,13,'d4075d71d76a','complete',1,1772442000.0,1772442000.0,6,NULL,1,6,'[]','{"added":6}','7a65928a76b5c162c572',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(13,14,'b8673cc53b41','partial',1,1772442000.0,1772442000.0,5,NULL,1,5,'[{"code":"window","message":"Only the latest postings are visible, so closings cannot be seen (it is a feed). No action is needed: new postings are still found."}]','{"added":5}','f1b3d26ce2fc9b94d14d',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(14,9,'cc2a0fb3cb61','complete',1,1772442000.0,1772442000.0,4,NULL,5,4,'[]','{"added":4}','670088bb04313d5a1c94',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(15,15,'458967433cba','complete',1,1772442000.0,1772442000.0,4,NULL,6,4,'[]','{"added":4}','a7d67d80ebcbf4c93950',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(16,2,'6100b713dde8','degraded',0,1772528400.0,1772528400.0,0,NULL,1,1,'[{"code":"http_error","message":"The board answered with an error (HTTP 500 Internal Server Error). No action is needed, unless it lasts: the board is tried again by itself."}]','{}','41fc281c7689d4dde07d',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(17,5,'e5bfd0f979cc','complete',0,1772528400.0,1772528400.0,2,NULL,1,2,'[]','{"unchanged":2}','ee7ac1d7685416d1273b',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(18,6,'2c24e88d522f','complete',0,1772528400.0,1772528400.0,2,NULL,1,2,'[]','{"unchanged":2}','4fb7b3e48907522437a7',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(19,8,'90a3879da92c','complete',0,1772528400.0,1772528400.0,6,NULL,1,6,'[]','{"added":1,"unchanged":5}','0eda01095f0486bcb398',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(20,1,'94cd5de352cf','complete',0,1772528400.0,1772528400.0,5,5,1,6,'[]','{"added":2,"modified":1,"unchanged":2,"pending_delete":1}','4797ccd438b3dd0be125',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(21,7,'dd00bca5a09a','complete',0,1772528400.0,1772528400.0,2,NULL,1,2,'[]','{"unchanged":2}','310542f5691bac89e56a',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(22,10,'49241b544ba6','complete',0,1772528400.0,1772528400.0,2,NULL,1,2,'[]','{"unchanged":2}','66a8ea7c4a048e2b02c2',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(23,11,'d1e29bbaf2cc','complete',1,1772528400.0,1772528400.0,2,NULL,1,3,'[]','{"unchanged":2,"pending_delete":1}','9672e3a220501e769384',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(24,3,'dcf64bca1f62','complete',0,1772528400.0,1772528400.0,2,2,3,3,'[]','{"unchanged":2,"pending_delete":1}','34d82050303eaeddd398',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(25,4,'b417964a7009','complete',0,1772528400.0,1772528400.0,2,2,3,2,'[]','{"unchanged":2}','efbeeae08798c6db60e7',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(26,12,'7609db4f5dfc','complete',0,1772528400.0,1772528400.0,6,6,1,6,'[]','{"unchanged":6}','5f14077bdebe5b8f50c1',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(27,13,'5eb581cfba60','complete',0,1772528400.0,1772528400.0,6,NULL,1,6,'[]','{"unchanged":6}','7a65928a76b5c162c572',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(28,14,'1200b567f9fc','partial',0,1772528400.0,1772528400.0,5,NULL,1,5,'[{"code":"window","message":"Only the latest postings are visible, so closings cannot be seen (it is a feed). No action is needed: new postings are still found."}]','{"unchanged":5}','f1b3d26ce2fc9b94d14d',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(29,9,'7573dc72276f','complete',0,1772528400.0,1772528400.0,4,NULL,5,4,'[]','{"unchanged":4}','670088bb04313d5a1c94',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(30,15,'045a3c75b2b5','complete',0,1772528400.0,1772528400.0,4,NULL,6,4,'[]','{"unchanged":4}','a7d67d80ebcbf4c93950',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(31,1,'4817b6594683','complete',0,1772874000.0,1772874000.0,5,5,1,5,'[]','{"unchanged":5,"deleted":1}','4797ccd438b3dd0be125',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(32,2,'983a4b21600c','degraded',0,1772874000.0,1772874000.0,0,NULL,1,1,'[{"code":"http_error","message":"The board answered with an error (HTTP 500 Internal Server Error). No action is needed, unless it lasts: the board is tried again by itself."}]','{}','41fc281c7689d4dde07d',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(33,5,'1302c2d0b8e8','complete',0,1772874000.0,1772874000.0,2,NULL,1,2,'[]','{"unchanged":2}','ee7ac1d7685416d1273b',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(34,6,'10dc1f5b4436','complete',0,1772874000.0,1772874000.0,2,NULL,1,2,'[]','{"unchanged":2}','4fb7b3e48907522437a7',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(35,7,'6f4ae37ecba4','complete',0,1772874000.0,1772874000.0,2,NULL,1,2,'[]','{"unchanged":2}','310542f5691bac89e56a',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(36,8,'db4d98b6d2d6','complete',0,1772874000.0,1772874000.0,6,NULL,1,6,'[]','{"unchanged":6}','0eda01095f0486bcb398',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(37,10,'5cdfa773adb1','complete',0,1772874000.0,1772874000.0,2,NULL,1,2,'[]','{"unchanged":2}','66a8ea7c4a048e2b02c2',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(38,3,'a13f969b9881','complete',0,1772874000.0,1772874000.0,2,2,3,2,'[]','{"unchanged":2,"deleted":1}','34d82050303eaeddd398',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(39,4,'3d74a9bb2e16','complete',0,1772874000.0,1772874000.0,2,2,3,2,'[]','{"unchanged":2}','efbeeae08798c6db60e7',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(40,11,'16261aa5b3cf','complete',0,1772874000.0,1772874000.0,2,NULL,1,2,'[]','{"unchanged":2,"deleted":1}','9672e3a220501e769384',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(41,12,'9186499788ad','complete',0,1772874000.0,1772874000.0,6,6,1,6,'[]','{"unchanged":6}','5f14077bdebe5b8f50c1',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(42,13,'824a64dcfa30','complete',0,1772874000.0,1772874000.0,6,NULL,1,6,'[]','{"unchanged":6}','7a65928a76b5c162c572',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(43,14,'dca12cddc4dd','partial',0,1772874000.0,1772874000.0,6,NULL,1,6,'[{"code":"window","message":"Only the latest postings are visible, so closings cannot be seen (it is a feed). No action is needed: new postings are still found."}]','{"added":1,"unchanged":5}','a289d31f4ae5b19f1d84',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(44,9,'6cddddaa5b76','complete',0,1772874000.0,1772874000.0,4,NULL,5,4,'[]','{"unchanged":4}','670088bb04313d5a1c94',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(45,15,'53f658d303c5','complete',0,1772874000.0,1772874000.0,4,NULL,6,4,'[]','{"unchanged":4}','a7d67d80ebcbf4c93950',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(46,1,'004f4608a25d','complete',0,1773306000.0,1773306000.0,5,5,1,6,'[]','{"added":1,"unchanged":4,"pending_delete":1,"still_absent":1}','eff0257c9e537a6d4ec4',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(47,2,'7577aca3f77d','degraded',0,1773306000.0,1773306000.0,0,NULL,1,1,'[{"code":"http_error","message":"The board answered with an error (HTTP 500 Internal Server Error). No action is needed, unless it lasts: the board is tried again by itself."}]','{}','41fc281c7689d4dde07d',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(48,5,'bd474b494fd1','complete',0,1773306000.0,1773306000.0,2,NULL,1,2,'[]','{"unchanged":2}','ee7ac1d7685416d1273b',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(49,6,'3cc35090e2dc','complete',0,1773306000.0,1773306000.0,0,NULL,1,2,'[]','{"pending_delete":2}','6634399c1df7c9052e86',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(50,7,'deecbaad7bc7','complete',0,1773306000.0,1773306000.0,2,NULL,1,2,'[]','{"unchanged":2}','310542f5691bac89e56a',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(51,8,'85fc49bf0c67','complete',0,1773306000.0,1773306000.0,6,NULL,1,6,'[]','{"unchanged":6}','0eda01095f0486bcb398',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(52,10,'9c34ba10b18c','complete',0,1773306000.0,1773306000.0,2,NULL,1,2,'[]','{"unchanged":2}','66a8ea7c4a048e2b02c2',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(53,4,'0e5540c7eaef','complete',0,1773306000.0,1773306000.0,2,2,3,2,'[]','{"unchanged":2}','efbeeae08798c6db60e7',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(54,11,'fe4c20469807','complete',1,1773306000.0,1773306000.0,1,NULL,1,2,'[]','{"unchanged":1,"pending_delete":1,"still_absent":1}','06ab59a4d5b5edae33aa',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(55,12,'5bb03da8ec2e','complete',0,1773306000.0,1773306000.0,6,6,1,6,'[]','{"unchanged":6}','5f14077bdebe5b8f50c1',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(56,13,'1ea4339ce90c','complete',0,1773306000.0,1773306000.0,6,NULL,1,6,'[]','{"unchanged":6}','7a65928a76b5c162c572',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(57,3,'ca3e813dc471','complete',0,1773306000.0,1773306000.0,3,3,4,2,'[]','{"unchanged":2,"fetch_failed":1}','7d26a44f13cc334fe71a',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(58,14,'5edc2e541b72','partial',0,1773306000.0,1773306000.0,6,NULL,1,6,'[{"code":"window","message":"Only the latest postings are visible, so closings cannot be seen (it is a feed). No action is needed: new postings are still found."}]','{"unchanged":6}','a289d31f4ae5b19f1d84',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(59,9,'7cadb473d632','complete',0,1773306000.0,1773306000.0,4,NULL,5,4,'[]','{"unchanged":4}','670088bb04313d5a1c94',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(60,15,'b48fc1f3ce73','complete',0,1773306000.0,1773306000.0,5,NULL,6,4,'[]','{"unchanged":4,"fetch_failed":1}','08e262ec38f4db803e9d',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(61,4,'aa5290498621','complete',0,1773306600.0,1773306600.0,3,3,2,3,'[]','{"added":1,"unchanged":2}','4081bca6340ee42e9712',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(62,12,'1e6f5a5477a3','complete',0,1773307200.0,1773307200.0,7,7,1,7,'[]','{"added":1,"unchanged":6}','0fe566b46d9702d702c8',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(63,5,'42a08ee4cb41','complete',0,1773307200.0,1773307200.0,2,NULL,1,2,'[]','{"modified":1,"unchanged":1}','6b641f225d2b568bba45',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(64,7,'6cddb5d854b1','complete',0,1773307200.0,1773307200.0,3,NULL,1,3,'[]','{"added":1,"unchanged":2}','06c40e393c22077f9741',NULL,NULL,NULL,NULL,NULL);
INSERT INTO runs VALUES(65,16,'first','complete',1,1773307200.0,1773307200.0,3,NULL,0,2,'[]','{"added":2,"fetch_failed":1}',NULL,'5da227b684b7af37dd3d','[{"id":"job","change":"added","before":null,"after":{"title":"Archivist","url":"https://other.example/1","company":null,"locations":[],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null}},{"id":"product","change":"added","before":null,"after":{"currency":"EUR","name":"Kettle","price_minor":2500}},{"id":"unread","change":"fetch_failed"}]',NULL,NULL,NULL);
CREATE TABLE changes (
	id INTEGER NOT NULL, 
	source_id INTEGER NOT NULL, 
	posting_pk INTEGER NOT NULL, 
	run_id TEXT NOT NULL, 
	change TEXT NOT NULL, 
	"before" INTEGER, 
	"after" INTEGER, 
	at DOUBLE NOT NULL, 
	silent BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(source_id) REFERENCES sources (id), 
	FOREIGN KEY(posting_pk) REFERENCES postings (pk)
);
INSERT INTO changes VALUES(1,2,1,'c73186203144','added',NULL,1,1772442000.0,1);
INSERT INTO changes VALUES(2,1,2,'fa6d182bf460','added',NULL,2,1772442000.0,1);
INSERT INTO changes VALUES(3,1,3,'fa6d182bf460','added',NULL,3,1772442000.0,1);
INSERT INTO changes VALUES(4,1,4,'fa6d182bf460','added',NULL,4,1772442000.0,1);
INSERT INTO changes VALUES(5,1,5,'fa6d182bf460','added',NULL,5,1772442000.0,1);
INSERT INTO changes VALUES(6,5,6,'81e43ed20633','added',NULL,6,1772442000.0,1);
INSERT INTO changes VALUES(7,5,7,'81e43ed20633','added',NULL,7,1772442000.0,1);
INSERT INTO changes VALUES(8,6,8,'e94f0c488716','added',NULL,8,1772442000.0,1);
INSERT INTO changes VALUES(9,6,9,'e94f0c488716','added',NULL,9,1772442000.0,1);
INSERT INTO changes VALUES(10,7,10,'310d3cfb23c9','added',NULL,10,1772442000.0,1);
INSERT INTO changes VALUES(11,7,11,'310d3cfb23c9','added',NULL,11,1772442000.0,1);
INSERT INTO changes VALUES(12,8,12,'2dc62fbb43c8','added',NULL,12,1772442000.0,1);
INSERT INTO changes VALUES(13,8,13,'2dc62fbb43c8','added',NULL,13,1772442000.0,1);
INSERT INTO changes VALUES(14,8,14,'2dc62fbb43c8','added',NULL,14,1772442000.0,1);
INSERT INTO changes VALUES(15,8,15,'2dc62fbb43c8','added',NULL,15,1772442000.0,1);
INSERT INTO changes VALUES(16,8,16,'2dc62fbb43c8','added',NULL,16,1772442000.0,1);
INSERT INTO changes VALUES(17,10,17,'60461665fec1','added',NULL,17,1772442000.0,1);
INSERT INTO changes VALUES(18,10,18,'60461665fec1','added',NULL,18,1772442000.0,1);
INSERT INTO changes VALUES(19,4,19,'b8b41c1689a1','added',NULL,19,1772442000.0,1);
INSERT INTO changes VALUES(20,4,20,'b8b41c1689a1','added',NULL,20,1772442000.0,1);
INSERT INTO changes VALUES(21,11,21,'2099ec918415','added',NULL,21,1772442000.0,1);
INSERT INTO changes VALUES(22,11,22,'2099ec918415','added',NULL,22,1772442000.0,1);
INSERT INTO changes VALUES(23,11,23,'2099ec918415','added',NULL,23,1772442000.0,1);
INSERT INTO changes VALUES(24,12,24,'94b0848f90e0','added',NULL,24,1772442000.0,1);
INSERT INTO changes VALUES(25,12,25,'94b0848f90e0','added',NULL,25,1772442000.0,1);
INSERT INTO changes VALUES(26,12,26,'94b0848f90e0','added',NULL,26,1772442000.0,1);
INSERT INTO changes VALUES(27,12,27,'94b0848f90e0','added',NULL,27,1772442000.0,1);
INSERT INTO changes VALUES(28,12,28,'94b0848f90e0','added',NULL,28,1772442000.0,1);
INSERT INTO changes VALUES(29,12,29,'94b0848f90e0','added',NULL,29,1772442000.0,1);
INSERT INTO changes VALUES(30,3,30,'cc195a9350f0','added',NULL,30,1772442000.0,1);
INSERT INTO changes VALUES(31,3,31,'cc195a9350f0','added',NULL,31,1772442000.0,1);
INSERT INTO changes VALUES(32,3,32,'cc195a9350f0','added',NULL,32,1772442000.0,1);
INSERT INTO changes VALUES(33,13,33,'d4075d71d76a','added',NULL,33,1772442000.0,1);
INSERT INTO changes VALUES(34,13,34,'d4075d71d76a','added',NULL,34,1772442000.0,1);
INSERT INTO changes VALUES(35,13,35,'d4075d71d76a','added',NULL,35,1772442000.0,1);
INSERT INTO changes VALUES(36,13,36,'d4075d71d76a','added',NULL,36,1772442000.0,1);
INSERT INTO changes VALUES(37,13,37,'d4075d71d76a','added',NULL,37,1772442000.0,1);
INSERT INTO changes VALUES(38,13,38,'d4075d71d76a','added',NULL,38,1772442000.0,1);
INSERT INTO changes VALUES(39,14,39,'b8673cc53b41','added',NULL,39,1772442000.0,1);
INSERT INTO changes VALUES(40,14,40,'b8673cc53b41','added',NULL,40,1772442000.0,1);
INSERT INTO changes VALUES(41,14,41,'b8673cc53b41','added',NULL,41,1772442000.0,1);
INSERT INTO changes VALUES(42,14,42,'b8673cc53b41','added',NULL,42,1772442000.0,1);
INSERT INTO changes VALUES(43,14,43,'b8673cc53b41','added',NULL,43,1772442000.0,1);
INSERT INTO changes VALUES(44,9,44,'cc2a0fb3cb61','added',NULL,44,1772442000.0,1);
INSERT INTO changes VALUES(45,9,45,'cc2a0fb3cb61','added',NULL,45,1772442000.0,1);
INSERT INTO changes VALUES(46,9,46,'cc2a0fb3cb61','added',NULL,46,1772442000.0,1);
INSERT INTO changes VALUES(47,9,47,'cc2a0fb3cb61','added',NULL,47,1772442000.0,1);
INSERT INTO changes VALUES(48,15,48,'458967433cba','added',NULL,48,1772442000.0,1);
INSERT INTO changes VALUES(49,15,49,'458967433cba','added',NULL,49,1772442000.0,1);
INSERT INTO changes VALUES(50,15,50,'458967433cba','added',NULL,50,1772442000.0,1);
INSERT INTO changes VALUES(51,15,51,'458967433cba','added',NULL,51,1772442000.0,1);
INSERT INTO changes VALUES(52,8,53,'90a3879da92c','added',NULL,52,1772528400.0,0);
INSERT INTO changes VALUES(53,1,3,'94cd5de352cf','modified',3,53,1772528400.0,0);
INSERT INTO changes VALUES(54,1,54,'94cd5de352cf','added',NULL,54,1772528400.0,0);
INSERT INTO changes VALUES(55,1,55,'94cd5de352cf','added',NULL,55,1772528400.0,0);
INSERT INTO changes VALUES(56,1,4,'94cd5de352cf','pending_delete',NULL,NULL,1772528400.0,0);
INSERT INTO changes VALUES(57,11,23,'d1e29bbaf2cc','pending_delete',NULL,NULL,1772528400.0,1);
INSERT INTO changes VALUES(58,3,32,'dcf64bca1f62','pending_delete',NULL,NULL,1772528400.0,0);
INSERT INTO changes VALUES(59,1,4,'4817b6594683','deleted',4,NULL,1772874000.0,0);
INSERT INTO changes VALUES(60,3,32,'a13f969b9881','deleted',32,NULL,1772874000.0,0);
INSERT INTO changes VALUES(61,11,23,'16261aa5b3cf','deleted',23,NULL,1772874000.0,1);
INSERT INTO changes VALUES(62,14,56,'dca12cddc4dd','added',NULL,56,1772874000.0,0);
INSERT INTO changes VALUES(63,1,57,'004f4608a25d','added',NULL,57,1773306000.0,0);
INSERT INTO changes VALUES(64,1,5,'004f4608a25d','pending_delete',NULL,NULL,1773306000.0,0);
INSERT INTO changes VALUES(65,6,8,'3cc35090e2dc','pending_delete',NULL,NULL,1773306000.0,0);
INSERT INTO changes VALUES(66,6,9,'3cc35090e2dc','pending_delete',NULL,NULL,1773306000.0,0);
INSERT INTO changes VALUES(67,11,22,'fe4c20469807','pending_delete',NULL,NULL,1773306000.0,1);
INSERT INTO changes VALUES(68,3,32,'ca3e813dc471','fetch_failed',NULL,NULL,1773306000.0,0);
INSERT INTO changes VALUES(69,15,58,'b48fc1f3ce73','fetch_failed',NULL,NULL,1773306000.0,0);
INSERT INTO changes VALUES(70,4,59,'aa5290498621','added',NULL,58,1773306600.0,0);
INSERT INTO changes VALUES(71,12,60,'1e6f5a5477a3','added',NULL,59,1773307200.0,0);
INSERT INTO changes VALUES(72,5,6,'42a08ee4cb41','modified',6,60,1773307200.0,0);
INSERT INTO changes VALUES(73,7,61,'6cddb5d854b1','added',NULL,61,1773307200.0,0);
INSERT INTO changes VALUES(74,16,62,'first','added',NULL,62,1773307200.0,1);
INSERT INTO changes VALUES(75,16,63,'first','added',NULL,63,1773307200.0,1);
INSERT INTO changes VALUES(76,16,64,'first','fetch_failed',NULL,NULL,1773307200.0,1);
CREATE TABLE announced (
	posting_pk INTEGER NOT NULL, 
	channel TEXT NOT NULL, 
	open BOOLEAN NOT NULL, 
	content_hash TEXT, 
	PRIMARY KEY (posting_pk, channel), 
	FOREIGN KEY(posting_pk) REFERENCES postings (pk)
);
INSERT INTO announced VALUES(53,'hook',1,'83993e6ba47fad18fb65');
INSERT INTO announced VALUES(53,'mail',1,'83993e6ba47fad18fb65');
INSERT INTO announced VALUES(3,'hook',1,'b098a5ecf918bdd65e9f');
INSERT INTO announced VALUES(54,'hook',1,'ec589785d452ded51c8a');
INSERT INTO announced VALUES(54,'mail',1,'ec589785d452ded51c8a');
INSERT INTO announced VALUES(55,'hook',1,'d865ab1398bd144eb8b9');
INSERT INTO announced VALUES(55,'mail',1,'d865ab1398bd144eb8b9');
INSERT INTO announced VALUES(4,'hook',0,'37eb9716e28f27dc84eb');
INSERT INTO announced VALUES(32,'hook',0,'5ee213522f919479b637');
INSERT INTO announced VALUES(56,'hook',1,'d4a834f8a4162055f87e');
INSERT INTO announced VALUES(56,'mail',1,'d4a834f8a4162055f87e');
INSERT INTO announced VALUES(57,'hook',1,'37eb9716e28f27dc84eb');
INSERT INTO announced VALUES(57,'mail',1,'37eb9716e28f27dc84eb');
INSERT INTO announced VALUES(59,'hook',1,'fae280c099134bf370c3');
INSERT INTO announced VALUES(59,'mail',1,'fae280c099134bf370c3');
INSERT INTO announced VALUES(60,'hook',1,'d24af4511f04bdf0df92');
INSERT INTO announced VALUES(60,'mail',1,'d24af4511f04bdf0df92');
INSERT INTO announced VALUES(6,'hook',1,'4d8d0d688a90e8157ba6');
INSERT INTO announced VALUES(61,'hook',1,'0c74a0114c10cc4e31a7');
INSERT INTO announced VALUES(61,'mail',1,'0c74a0114c10cc4e31a7');
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	channel TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	source TEXT, 
	run_id TEXT, 
	posting_pk INTEGER, 
	opening BOOLEAN NOT NULL, 
	payload JSON NOT NULL, 
	status TEXT NOT NULL, 
	attempts INTEGER NOT NULL, 
	last_error TEXT, 
	created_at DOUBLE NOT NULL, 
	digest_at DOUBLE, 
	due_at DOUBLE NOT NULL, 
	message_id TEXT, 
	failing_since DOUBLE, 
	sent_at DOUBLE, 
	lease_token TEXT, 
	lease_holder TEXT, 
	lease_until DOUBLE, 
	FOREIGN KEY(posting_pk) REFERENCES postings (pk)
);
INSERT INTO outbox VALUES(1,'hook','added','html','90a3879da92c',53,1,'{"posting":{"source":"html","id":"https://html.example/html/jobs/view?id=106&lang=en","title":"C++ Developer 106","url":"https://html.example/html/jobs/view?id=106&lang=en&utm_source=list","company":null,"locations":["Montréal, QC"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null,"state":"active","misses":0,"first_seen":"2026-03-03T09:00:00Z","last_seen":"2026-03-03T09:00:00Z","last_refreshed":"2026-03-03T09:00:00Z","repost":null},"before":null}','sent',2,NULL,1772528400.0,NULL,1772528400.0,'msg_8953e59d0e1d44adaed3c290fd9da26c',1772528400.0,1772528400.0,NULL,NULL,NULL);
INSERT INTO outbox VALUES(2,'mail','added','html','90a3879da92c',53,1,'{"posting":{"source":"html","id":"https://html.example/html/jobs/view?id=106&lang=en","title":"C++ Developer 106","url":"https://html.example/html/jobs/view?id=106&lang=en&utm_source=list","company":null,"locations":["Montréal, QC"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":null,"posted_at":null,"state":"active","misses":0,"first_seen":"2026-03-03T09:00:00Z","last_seen":"2026-03-03T09:00:00Z","last_refreshed":"2026-03-03T09:00:00Z","repost":null},"before":null}','sent',1,NULL,1772528400.0,1772611200.0,1772611200.0,'msg_38b40f33f5ce4470875787ef9a71137e',NULL,1772874000.0,NULL,NULL,NULL);
INSERT INTO outbox VALUES(3,'hook','modified','greenhouse','94cd5de352cf',3,0,'{"posting":{"source":"greenhouse","id":"2","title":"Café Manager 2","url":"https://acme.example/careers?gh_jid=2","company":"Acme","locations":["Remote"],"department":"Works","employment_type":null,"workplace":"remote","salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 2.\n\n- SQL\n\nNow with a sabbatical.","posted_at":"2026-02-01T15:00:00Z","state":"active","misses":0,"first_seen":"2026-03-02T09:00:00Z","last_seen":"2026-03-03T09:00:00Z","last_refreshed":"2026-03-03T09:00:00Z","repost":null},"before":{"title":"Café Manager 2","url":"https://acme.example/careers?gh_jid=2","company":"Acme","locations":["Remote"],"department":"Works","employment_type":null,"workplace":"remote","salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 2.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z"}}','sent',3,NULL,1772528400.0,NULL,1772528400.0,'msg_1ff15daf8fed49a2a2e0921315cd3738',1772528400.0,1772528400.0,NULL,NULL,NULL);
INSERT INTO outbox VALUES(4,'hook','added','greenhouse','94cd5de352cf',54,1,'{"posting":{"source":"greenhouse","id":"5","title":"R&D Engineer 5","url":"https://acme.example/careers?gh_jid=5","company":"Acme","locations":["Remote"],"department":"Works","employment_type":null,"workplace":"remote","salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 5.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z","state":"active","misses":0,"first_seen":"2026-03-03T09:00:00Z","last_seen":"2026-03-03T09:00:00Z","last_refreshed":"2026-03-03T09:00:00Z","repost":null},"before":null}','sent',4,NULL,1772528400.0,NULL,1772528400.0,'msg_ba9d29dfcb4844eca06e7cd096c6d390',1772528400.0,1772528400.0,NULL,NULL,NULL);
INSERT INTO outbox VALUES(5,'mail','added','greenhouse','94cd5de352cf',54,1,'{"posting":{"source":"greenhouse","id":"5","title":"R&D Engineer 5","url":"https://acme.example/careers?gh_jid=5","company":"Acme","locations":["Remote"],"department":"Works","employment_type":null,"workplace":"remote","salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 5.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z","state":"active","misses":0,"first_seen":"2026-03-03T09:00:00Z","last_seen":"2026-03-03T09:00:00Z","last_refreshed":"2026-03-03T09:00:00Z","repost":null},"before":null}','sent',1,NULL,1772528400.0,1772611200.0,1772611200.0,'msg_38b40f33f5ce4470875787ef9a71137e',NULL,1772874000.0,NULL,NULL,NULL);
INSERT INTO outbox VALUES(6,'hook','added','greenhouse','94cd5de352cf',55,1,'{"posting":{"source":"greenhouse","id":"6","title":"C++ Developer 6","url":"https://acme.example/careers?gh_jid=6","company":"Acme","locations":["Lisbon"],"department":"Works","employment_type":null,"workplace":null,"salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 6.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z","state":"active","misses":0,"first_seen":"2026-03-03T09:00:00Z","last_seen":"2026-03-03T09:00:00Z","last_refreshed":"2026-03-03T09:00:00Z","repost":null},"before":null}','failed',4,'127.0.0.1:33569 answered 400 Bad Request',1772528400.0,NULL,1772528400.0,'msg_5c732bb94d414940ad28b248a0a4e5b7',1772528400.0,NULL,NULL,NULL,NULL);
INSERT INTO outbox VALUES(7,'mail','added','greenhouse','94cd5de352cf',55,1,'{"posting":{"source":"greenhouse","id":"6","title":"C++ Developer 6","url":"https://acme.example/careers?gh_jid=6","company":"Acme","locations":["Lisbon"],"department":"Works","employment_type":null,"workplace":null,"salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 6.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z","state":"active","misses":0,"first_seen":"2026-03-03T09:00:00Z","last_seen":"2026-03-03T09:00:00Z","last_refreshed":"2026-03-03T09:00:00Z","repost":null},"before":null}','sent',1,NULL,1772528400.0,1772611200.0,1772611200.0,'msg_38b40f33f5ce4470875787ef9a71137e',NULL,1772874000.0,NULL,NULL,NULL);
INSERT INTO outbox VALUES(8,'hook','deleted','greenhouse','4817b6594683',4,0,'{"posting":{"source":"greenhouse","id":"3","title":"后端工程师 3","url":"https://acme.example/careers?gh_jid=3","company":"Acme","locations":["Lisbon"],"department":"Works","employment_type":null,"workplace":null,"salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 3.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z","state":"deleted","misses":2,"first_seen":"2026-03-02T09:00:00Z","last_seen":"2026-03-02T09:00:00Z","last_refreshed":"2026-03-02T09:00:00Z","repost":null},"before":null}','sent',1,NULL,1772874000.0,NULL,1772874000.0,'msg_f6f8339ee8614316b57c9cc2b7314e36',NULL,1772874000.0,NULL,NULL,NULL);
INSERT INTO outbox VALUES(9,'hook','deleted','workday','a13f969b9881',32,0,'{"posting":{"source":"workday","id":"R12","title":"Café Manager 12","url":"https://orrery.wd3.myworkdayjobs.com/Careers/job/Oslo/Opening_R12","company":"Orrery AS","locations":["Lisbon","Oslo"],"department":null,"employment_type":"Full-time","workplace":null,"salary":null,"description":"Build gears & clocks, lot 12.\n\n- SQL","posted_at":"2026-02-03T00:00:00Z","state":"deleted","misses":2,"first_seen":"2026-03-02T09:00:00Z","last_seen":"2026-03-02T09:00:00Z","last_refreshed":"2026-03-02T09:00:00Z","repost":null},"before":null}','sent',1,NULL,1772874000.0,NULL,1772874000.0,'msg_f6f8339ee8614316b57c9cc2b7314e36',NULL,1772874000.0,NULL,NULL,NULL);
INSERT INTO outbox VALUES(10,'hook','added','greenhouse','004f4608a25d',57,1,'{"posting":{"source":"greenhouse","id":"1003","title":"后端工程师 3","url":"https://acme.example/careers?gh_jid=1003","company":"Acme","locations":["Lisbon"],"department":"Works","employment_type":null,"workplace":null,"salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 3.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z","state":"active","misses":0,"first_seen":"2026-03-12T09:00:00Z","last_seen":"2026-03-12T09:00:00Z","last_refreshed":"2026-03-12T09:00:00Z","repost":{"id":"3","first_seen":"2026-03-02T09:00:00Z"}},"before":null}','sent',1,NULL,1773306000.0,NULL,1773306000.0,'msg_5d47ea7edc2946cfa3a21ba455287017',NULL,1773306000.0,NULL,NULL,NULL);
INSERT INTO outbox VALUES(11,'mail','added','greenhouse','004f4608a25d',57,1,'{"posting":{"source":"greenhouse","id":"1003","title":"后端工程师 3","url":"https://acme.example/careers?gh_jid=1003","company":"Acme","locations":["Lisbon"],"department":"Works","employment_type":null,"workplace":null,"salary":{"min_minor":6000000,"max_minor":8000000,"currency":"EUR","period":"year","text":null},"description":"Build gears & clocks, lot 3.\n\n- SQL","posted_at":"2026-02-01T15:00:00Z","state":"active","misses":0,"first_seen":"2026-03-12T09:00:00Z","last_seen":"2026-03-12T09:00:00Z","last_refreshed":"2026-03-12T09:00:00Z","repost":{"id":"3","first_seen":"2026-03-02T09:00:00Z"}},"before":null}','pending',0,NULL,1773306000.0,1773388800.0,1773388800.0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO outbox VALUES(12,'hook','source_broken','broken','7577aca3f77d',NULL,0,'{"health":{"reasons":[{"code":"http_error","message":"The board answered with an error (HTTP 500 Internal Server Error). No action is needed, unless it lasts: the board is tried again by itself."}],"last_complete":"2026-03-02T09:00:00Z","since":"2026-03-12T09:00:00Z","unhealthy_runs":3,"reminder":false}}','sent',1,NULL,1773306000.0,NULL,1773306000.0,'msg_4058877b5ca3422c944054736c49def6',NULL,1773306000.0,NULL,NULL,NULL);
INSERT INTO outbox VALUES(13,'mail','source_broken','broken','7577aca3f77d',NULL,0,'{"health":{"reasons":[{"code":"http_error","message":"The board answered with an error (HTTP 500 Internal Server Error). No action is needed, unless it lasts: the board is tried again by itself."}],"last_complete":"2026-03-02T09:00:00Z","since":"2026-03-12T09:00:00Z","unhealthy_runs":3,"reminder":false}}','sent',1,NULL,1773306000.0,NULL,1773306000.0,'msg_d2bd674f95814b618914d93c32cdc726',NULL,1773306000.0,NULL,NULL,NULL);
INSERT INTO outbox VALUES(14,'hook','added','oracle','aa5290498621',59,1,'{"posting":{"source":"oracle","id":"22","title":"Café Manager 22","url":"https://wombat.fa.ap1.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX_2/job/22","company":null,"locations":["Montréal, QC"],"department":null,"employment_type":null,"workplace":"onsite","salary":null,"description":"Build gears & clocks, lot 22.\n\n- SQL","posted_at":"2026-02-04T00:00:00Z","state":"active","misses":0,"first_seen":"2026-03-12T09:10:00Z","last_seen":"2026-03-12T09:10:00Z","last_refreshed":"2026-03-12T09:10:00Z","repost":null},"before":null}','pending',1,'127.0.0.1:33569 answered 503 Service Unavailable',1773306600.0,NULL,1773306600.0,'msg_026d4afe8e6a4e0ab783927e7426c4e5',1773306600.0,NULL,NULL,NULL,NULL);
INSERT INTO outbox VALUES(15,'mail','added','oracle','aa5290498621',59,1,'{"posting":{"source":"oracle","id":"22","title":"Café Manager 22","url":"https://wombat.fa.ap1.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX_2/job/22","company":null,"locations":["Montréal, QC"],"department":null,"employment_type":null,"workplace":"onsite","salary":null,"description":"Build gears & clocks, lot 22.\n\n- SQL","posted_at":"2026-02-04T00:00:00Z","state":"active","misses":0,"first_seen":"2026-03-12T09:10:00Z","last_seen":"2026-03-12T09:10:00Z","last_refreshed":"2026-03-12T09:10:00Z","repost":null},"before":null}','pending',0,NULL,1773306600.0,1773388800.0,1773388800.0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO outbox VALUES(16,'hook','added','json','1e6f5a5477a3',60,1,'{"posting":{"source":"json","id":"https://json.example/json/jobs/view?id=146&lang=en","title":"C++ Developer 146","url":"https://json.example/json/jobs/view?id=146&lang=en&utm_source=list","company":null,"locations":["Remote"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 146.\n\n- SQL","posted_at":null,"state":"active","misses":0,"first_seen":"2026-03-12T09:20:00Z","last_seen":"2026-03-12T09:20:00Z","last_refreshed":"2026-03-12T09:20:00Z","repost":null},"before":null}','pending',0,NULL,1773307200.0,NULL,1773307200.0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO outbox VALUES(17,'mail','added','json','1e6f5a5477a3',60,1,'{"posting":{"source":"json","id":"https://json.example/json/jobs/view?id=146&lang=en","title":"C++ Developer 146","url":"https://json.example/json/jobs/view?id=146&lang=en&utm_source=list","company":null,"locations":["Remote"],"department":null,"employment_type":null,"workplace":null,"salary":null,"description":"Build gears & clocks, lot 146.\n\n- SQL","posted_at":null,"state":"active","misses":0,"first_seen":"2026-03-12T09:20:00Z","last_seen":"2026-03-12T09:20:00Z","last_refreshed":"2026-03-12T09:20:00Z","repost":null},"before":null}','pending',0,NULL,1773307200.0,1773388800.0,1773388800.0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO outbox VALUES(18,'hook','modified','lever','42a08ee4cb41',6,0,'{"posting":{"source":"lever","id":"0a1b2c3d-30","title":"R&D Engineer 30","url":"https://jobs.lever.co/lever/0a1b2c3d-30","company":"Tarnwick","locations":["Lisbon"],"department":null,"employment_type":"Full-time","workplace":"hybrid","salary":{"min_minor":4000,"max_minor":5500,"currency":"USD","period":"hour","text":null},"description":"Build gears & clocks, lot 30.\n\n- SQL\n\nNow with a sabbatical.","posted_at":"2026-02-02T02:40:00Z","state":"active","misses":0,"first_seen":"2026-03-02T09:00:00Z","last_seen":"2026-03-12T09:20:00Z","last_refreshed":"2026-03-12T09:20:00Z","repost":null},"before":{"title":"R&D Engineer 30","url":"https://jobs.lever.co/lever/0a1b2c3d-30","company":"Tarnwick","locations":["Lisbon"],"department":null,"employment_type":"Full-time","workplace":"hybrid","salary":{"min_minor":4000,"max_minor":5500,"currency":"USD","period":"hour","text":null},"description":"Build gears & clocks, lot 30.\n\n- SQL","posted_at":"2026-02-02T02:40:00Z"}}','pending',0,NULL,1773307200.0,NULL,1773307200.0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO outbox VALUES(19,'hook','added','personio','6cddb5d854b1',61,1,'{"posting":{"source":"personio","id":"42","title":"Café Manager 42","url":"https://kranich.jobs.personio.de/job/42","company":null,"locations":["Lisbon"],"department":null,"employment_type":"Part-time","workplace":null,"salary":null,"description":"Tasks\n\nBuild gears & clocks, lot 42.\n\n- SQL","posted_at":null,"state":"active","misses":0,"first_seen":"2026-03-12T09:20:00Z","last_seen":"2026-03-12T09:20:00Z","last_refreshed":"2026-03-12T09:20:00Z","repost":null},"before":null}','dropped',0,NULL,1773307200.0,NULL,1773307200.0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO outbox VALUES(20,'mail','added','personio','6cddb5d854b1',61,1,'{"posting":{"source":"personio","id":"42","title":"Café Manager 42","url":"https://kranich.jobs.personio.de/job/42","company":null,"locations":["Lisbon"],"department":null,"employment_type":"Part-time","workplace":null,"salary":null,"description":"Tasks\n\nBuild gears & clocks, lot 42.\n\n- SQL","posted_at":null,"state":"active","misses":0,"first_seen":"2026-03-12T09:20:00Z","last_seen":"2026-03-12T09:20:00Z","last_refreshed":"2026-03-12T09:20:00Z","repost":null},"before":null}','pending',0,NULL,1773307200.0,1773388800.0,1773388800.0,NULL,NULL,NULL,NULL,NULL,NULL);
PRAGMA writable_schema=ON;
INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES('table','search','search',0,'CREATE VIRTUAL TABLE search USING fts5(
        words, content='''', detail=none, columnsize=0, tokenize="ascii tokenchars ''+#.''")');
CREATE TABLE IF NOT EXISTS 'search_data'(id INTEGER PRIMARY KEY, block BLOB);
INSERT INTO search_data VALUES(1,X'3f853f');
INSERT INTO search_data VALUES(10,X'0000000002091800091101010101010201010301010401010501010601010701010801010000');
INSERT INTO search_data VALUES(137438953473,X'000000a8023032350101353601013637010161350203636d6535010101056275696c643501010103632b2b3702036166653502056c6f636b733501010101643602086576656c6f706572370108656e67696e656572360105676561727335010101066c6973626f6e3702026f7435010101076d616e616765723501036e6f7735010172360205656d6f74653501010a7361626261746963616c350202716c350101010477697468350404040404080a06060a040b0b0a09070a0604090d07');
INSERT INTO search_data VALUES(274877906945,X'000000400230353801056275696c64380106636c6f636b7338010164380108656e67696e65657238010567656172733801036c6f743801017238010373716c3804040809040b080604');
INSERT INTO search_data VALUES(412316860417,X'0000006f02303339010461636d653901056275696c64390106636c6f636b7339010567656172733901066c6973626f6e3902026f7439010373716c390103e5908e390403e7abaf390202b7a5390403e7a88b390202b888390103e7a88b390403e5b888390202abaf390403e5b7a5390404070809080905060606050605060605');
INSERT INTO search_data VALUES(549755813889,X'0000004d033032323a01056275696c643a0104636166653a02056c6f636b733a010567656172733a01036c6f743a01076d616e616765723a02076f6e747265616c3a010271633a010373716c3a040508070808060a0a05');
INSERT INTO search_data VALUES(687194767361,X'0000004904303134363b01056275696c643b0103632b2b3b02056c6f636b733b0109646576656c6f7065723b010567656172733b01036c6f743b010672656d6f74653b010373716c3b04060806080c080609');
INSERT INTO search_data VALUES(824633720833,X'00000071033033303c0101613c01056275696c643c0106636c6f636b733c0101643c0108656e67696e6565723c010567656172733c01066c6973626f6e3c02026f743c01036e6f773c0101723c010a7361626261746963616c3c0202716c3c01087461726e7769636b3c0104776974683c0405040809040b08090506040d050b');
INSERT INTO search_data VALUES(962072674305,X'0000004e033034323d01056275696c643d0104636166653d02056c6f636b733d010567656172733d01066c6973626f6e3d02026f743d01076d616e616765723d010373716c3d01057461736b733d04050807080809050a06');
INSERT INTO search_data VALUES(1099511627777,X'000000190a306172636869766973743e01066b6574746c653f040c');
INSERT INTO search_data VALUES(2336462209025,X'00000398023031020201301e0301300c0301310d0301320e0301330f03013410030136340201311f0301302c0301312d0301322e0301332f020132200301301103013212020233301503013116030132170202343018030131190301321a0301331b0301341c0301351d02023530210301312203013223030133240301342503013526020236302703013128030132290301332a0301342b0202373030030131310301323203013333010132030201301302013114010133040201300602013107010134050201300a0201310b0102353008020131090102363001010461636d65010101010102026d70180502066e616c797374050b0c09060201731e010101056275696c6401010101010101010101010801040101010101010101010101010101010101010101010101010101010103632b2b02050202020702030603060504030203616665030b040503060306050402056c6f636b73010101010101010101010108010401010101010101010101010101010101010101010101010101010102016f210101010101060101010101010101016401040102020204010202030401010304010104010402086576656c6f70657202050202020702030603060504030108656e67696e6565720105020202050202030501030501050401056765617273010101010101010101010108010401010101010101010101010101010101010101010101010101010101066c6973626f6e01030203050303030203040103090402026f74010101010101010101010108010401010101010101010101010101010101010101010101010101010101016d050b0c09060206616e61676572030b040503060306050402076f6e747265616c02030203020306050301040309040201066f72726572791e01010203736c6f1e010101027163020302030203060503010403090402010172010502020205020203050103050105040205656d6f74650305030203020103020304040306030103010373716c010101010101010101010108010401010101010101010101010101010101010101010101010101010101087461726e7769636b06010303736b730a01020365726e2101010101010601010101010101010177050b0c09060103e5908e040b0c090605040403e7abaf040b0c090605040202b7a5040b0c090605040403e7a88b040b0c090605040202b888040b0c090605040103e7a88b040b0c090605040403e5b888040b0c090605040202abaf040b0c090605040403e5b7a5040b0c0906050404040404040404040404040404040404040504040504040404040504040404040504040404050404040404040404040404040504050b060d0630130f301118181a30172d0812180b081313182e0c0713080c0c0b0c0b0c0c0b');
CREATE TABLE IF NOT EXISTS 'search_idx'(segid, term, pgno, PRIMARY KEY(segid, term)) WITHOUT ROWID;
INSERT INTO search_idx VALUES(1,X'',2);
INSERT INTO search_idx VALUES(2,X'',2);
INSERT INTO search_idx VALUES(3,X'',2);
INSERT INTO search_idx VALUES(4,X'',2);
INSERT INTO search_idx VALUES(5,X'',2);
INSERT INTO search_idx VALUES(6,X'',2);
INSERT INTO search_idx VALUES(7,X'',2);
INSERT INTO search_idx VALUES(8,X'',2);
INSERT INTO search_idx VALUES(17,X'',2);
CREATE TABLE IF NOT EXISTS 'search_config'(k PRIMARY KEY, v) WITHOUT ROWID;
INSERT INTO search_config VALUES('version',4);
INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES('table','search_words','search_words',0,'CREATE VIRTUAL TABLE search_words USING fts5vocab(search, instance)');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('outbox',20);
CREATE INDEX ix_handed_job_id ON handed (job_id);
CREATE INDEX ix_postings_source ON postings (source_id, version);
CREATE INDEX ix_postings_version ON postings (version);
CREATE INDEX ix_postings_url_key ON postings (url_key, source_id);
CREATE INDEX ix_postings_first_seen ON postings (first_seen);
CREATE INDEX ix_postings_state ON postings (state, version) WHERE state != 'active';
CREATE INDEX ix_runs_source ON runs (source_id, id);
CREATE INDEX ix_changes_posting ON changes (posting_pk);
CREATE INDEX ix_changes_source_news ON changes (source_id, change, at) WHERE NOT silent;
CREATE INDEX ix_changes_news ON changes (change, at) WHERE NOT silent;
CREATE INDEX ix_changes_source ON changes (source_id, id);
CREATE INDEX ix_outbox_posting ON outbox (posting_pk);
CREATE INDEX ix_outbox_status ON outbox (status, channel, id);
CREATE INDEX ix_outbox_message ON outbox (message_id);
PRAGMA writable_schema=OFF;
COMMIT;
