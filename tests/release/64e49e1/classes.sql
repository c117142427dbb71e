BEGIN TRANSACTION;
CREATE TABLE classes (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, lang TEXT NOT NULL, page TEXT NOT NULL,
    task TEXT NOT NULL, step INTEGER NOT NULL, is_paused INTEGER NOT NULL,
    is_closed INTEGER NOT NULL, has_list INTEGER NOT NULL
);
INSERT INTO "classes" VALUES('b4c30f796e1ad9cd','Year 9','','class_task','SSKG-US42-225N',1,0,0,0);
INSERT INTO "classes" VALUES('7c2e6d68b15f4773','2B','nb','class_task','MQKH-KHYD-32PV',1,0,1,1);
CREATE TABLE devices (
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE, id TEXT NOT NULL,
    PRIMARY KEY (class, id)
);
INSERT INTO "devices" VALUES('7c2e6d68b15f4773','cccccccccccccccccccccccccccccccc');
INSERT INTO "devices" VALUES('7c2e6d68b15f4773','aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa');
INSERT INTO "devices" VALUES('7c2e6d68b15f4773','bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb');
CREATE TABLE pupils (
    id TEXT PRIMARY KEY, class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    picture INTEGER NOT NULL, track TEXT NOT NULL, page TEXT NOT NULL, step INTEGER NOT NULL,
    device TEXT NOT NULL, tab TEXT NOT NULL, seen REAL NOT NULL
);
INSERT INTO "pupils" VALUES('5818ecd85afead2e','b4c30f796e1ad9cd',2,'','class_task',1,'dddddddddddddddddddddddddddddddd','ddddddddddddddddddddddddddddddd0',1.79822772729205727576e+09);
INSERT INTO "pupils" VALUES('37f730b6afad9baf','7c2e6d68b15f4773',0,'support','class_task',1,'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa','aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa0',1.79822772813697361951e+09);
INSERT INTO "pupils" VALUES('6884adbb7c9475ce','7c2e6d68b15f4773',1,'stretch','class_task',1,'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb','bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb0',1.79822772859425115583e+09);
INSERT INTO "pupils" VALUES('812f6fd77c5cc2cc','7c2e6d68b15f4773',2,'','03_sum_practice',1,'cccccccccccccccccccccccccccccccc','ccccccccccccccccccccccccccccccc0',1.79822773006200647355e+09);
INSERT INTO "pupils" VALUES('859fa8d6e5716876','7c2e6d68b15f4773',3,'','start',-1,'','',0.0);
CREATE TABLE records (
    pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE, key TEXT NOT NULL, text TEXT NOT NULL,
    PRIMARY KEY (pupil, key)
);
INSERT INTO "records" VALUES('5818ecd85afead2e','learner:5818ecd85afead2e','{
 "format": "dos-edu-progress",
 "version": 2,
 "id": "5818ecd85afead2e",
 "name": "Panda",
 "saved": "2026-12-25T19:42:07.291+00:00",
 "level": "",
 "stages": {},
 "facts": {},
 "slips": {
  "counted-twice": 1
 },
 "tasks": {
  "counting.small_hand": 2,
  "counting.pairs": 0
 },
 "class_tasks": {
  "SSKG-US42-225N": "1x------"
 },
 "joined": []
}');
INSERT INTO "records" VALUES('5818ecd85afead2e','place:5818ecd85afead2e:class-task','{"code":"SSKG-US42-225N","run":{"steps":[[["answer","6"]],[["answer","72"],["help"]]],"result":false},"unfinished":{},"challenge":null}');
INSERT INTO "records" VALUES('859fa8d6e5716876','learner:859fa8d6e5716876','{
 "format": "dos-edu-progress",
 "version": 2,
 "id": "859fa8d6e5716876",
 "name": "Per",
 "saved": "2026-12-25T19:42:07.588+00:00",
 "level": "",
 "stages": {},
 "facts": {},
 "slips": {},
 "tasks": {},
 "class_tasks": {},
 "joined": []
}');
INSERT INTO "records" VALUES('37f730b6afad9baf','learner:37f730b6afad9baf','{
 "format": "dos-edu-progress",
 "version": 2,
 "id": "37f730b6afad9baf",
 "name": "Åse",
 "saved": "2026-12-25T19:42:08.133+00:00",
 "level": "",
 "stages": {},
 "facts": {
  "4+4": {
   "asked": 1,
   "right": 1,
   "recent": "1"
  },
  "2+6": {
   "asked": 1,
   "right": 1,
   "recent": "1"
  }
 },
 "slips": {},
 "tasks": {},
 "class_tasks": {
  "GAZW-28WD-322S": "1x--"
 },
 "joined": []
}');
INSERT INTO "records" VALUES('37f730b6afad9baf','place:37f730b6afad9baf:class-task','{"code":"GAZW-28WD-322S","run":{"steps":[[["pair",0,3,null],["pair",1,2,null]],[["hint"],["pair",0,1,null]]],"result":false},"unfinished":{},"challenge":null}');
INSERT INTO "records" VALUES('6884adbb7c9475ce','learner:6884adbb7c9475ce','{
 "format": "dos-edu-progress",
 "version": 2,
 "id": "6884adbb7c9475ce",
 "name": "Ola",
 "saved": "2026-12-25T19:42:08.593+00:00",
 "level": "",
 "stages": {},
 "facts": {
  "4+4": {
   "asked": 1,
   "right": 1,
   "recent": "1"
  },
  "1+7": {
   "asked": 1,
   "right": 1,
   "recent": "1"
  },
  "2+6": {
   "asked": 1,
   "right": 1,
   "recent": "1"
  },
  "2+7": {
   "asked": 1,
   "right": 1,
   "recent": "1"
  },
  "3+6": {
   "asked": 1,
   "right": 1,
   "recent": "1"
  },
  "1+8": {
   "asked": 1,
   "right": 1,
   "recent": "1"
  }
 },
 "slips": {},
 "tasks": {},
 "class_tasks": {
  "R575-5U2E-32EH": "1x---"
 },
 "joined": []
}');
INSERT INTO "records" VALUES('6884adbb7c9475ce','place:6884adbb7c9475ce:class-task','{"code":"R575-5U2E-32EH","run":{"steps":[[["pair",0,1,null],["pair",2,5,null],["pair",4,6,null],["pair",2,4,null],["pair",3,6,null],["pair",5,7,null]],[["hint"],["pair",0,3,null]]],"result":false},"unfinished":{},"challenge":null}');
INSERT INTO "records" VALUES('812f6fd77c5cc2cc','place:812f6fd77c5cc2cc:class-task','{"code":"MQKH-KHYD-32PV","run":{"steps":[[["pair",0,4,null],["pair",3,5,null],["pair",1,6,null],["pair",2,5,null]],[["hint"],["pair",0,6,null]]],"result":false},"unfinished":{},"challenge":null}');
INSERT INTO "records" VALUES('812f6fd77c5cc2cc','place:812f6fd77c5cc2cc:rules','{"visit":["deck",[[["card",2]],[["card",1]]]],"uno":false,"shaky":[]}');
INSERT INTO "records" VALUES('812f6fd77c5cc2cc','place:812f6fd77c5cc2cc:double-matches','{"mode":"find","level":"to-10","dice":[423020,6],"explore":[["Y3","G9","R9","G7","G2","G1","Y4"],["G10","Y5"],791990],"find":[[["R9","Y8","G5","G6","G1","B5","Y3"],["R8","B3"],551706],[["hint"],["hint"]]],"fill":[753077,[[]]]}');
INSERT INTO "records" VALUES('812f6fd77c5cc2cc','place:812f6fd77c5cc2cc:play','{"tab":"game","menu":{"preset":"classic","against":"bots","level":"random","players":2,"length":"one-round","coach":true},"dice":[997450,1],"game":[{"preset":"classic","against":"bots","level":"random","players":2,"length":"one-round","coach":true},723511,[["next"],["next"],["move","draw"]]],"playing":true,"referee":{"rules":"classic","shown":[],"color":"R","question":"legal","table":[[],[]],"adding":"center","problem":""},"pad":{"steps":[["game","classic","",""]],"color":"R"}}');
INSERT INTO "records" VALUES('812f6fd77c5cc2cc','learner:812f6fd77c5cc2cc','{
 "format": "dos-edu-progress",
 "version": 2,
 "id": "812f6fd77c5cc2cc",
 "name": "Kari",
 "saved": "2026-12-25T19:42:10.060+00:00",
 "level": "",
 "stages": {},
 "facts": {
  "4+4": {
   "asked": 1,
   "right": 1,
   "recent": "1"
  },
  "2+6": {
   "asked": 1,
   "right": 1,
   "recent": "1"
  },
  "1+8": {
   "asked": 1,
   "right": 1,
   "recent": "1"
  },
  "3+6": {
   "asked": 1,
   "right": 1,
   "recent": "1"
  },
  "3+5": {
   "asked": 2,
   "right": 0,
   "recent": "00"
  }
 },
 "slips": {
  "too-low": 1
 },
 "tasks": {},
 "class_tasks": {
  "MQKH-KHYD-32PV": "1x---"
 },
 "joined": []
}');
INSERT INTO "records" VALUES('812f6fd77c5cc2cc','place:812f6fd77c5cc2cc:sum-practice','{"pictures":true,"round":{"step":"missing-10","facts":[[3,5],[1,5],[3,6],[2,5],[1,1],[1,2]],"dice":[831133,6],"level":"bonds-5","steps":[[["hint"],["card",0]]]}}');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('token','000000000000000000000000000000000000000000000000');
INSERT INTO "settings" VALUES('class','7c2e6d68b15f4773');
INSERT INTO "settings" VALUES('board','{"place:device:teacher": "{\"tab\":\"projector\",\"task\":\"MQKH-KHYD-32PV\",\"projector\":{\"other\":null,\"number\":2,\"steps\":[[2,[[\"pair\",0,6]]]],\"lifted\":null},\"wall\":\"questions\"}"}');
COMMIT;
PRAGMA application_id = 1146049349;
PRAGMA user_version = 1;
