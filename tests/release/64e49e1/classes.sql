BEGIN TRANSACTION;
CREATE TABLE classes (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, lang TEXT NOT NULL, page TEXT NOT NULL,
    task TEXT NOT NULL, step INTEGER NOT NULL, is_paused INTEGER NOT NULL,
    is_closed INTEGER NOT NULL, has_list INTEGER NOT NULL
);
INSERT INTO "classes" VALUES('b784d51e09f5bdad','Year 9','','class_task','SSKG-US42-225N',1,0,0,0);
INSERT INTO "classes" VALUES('19aa12c9d812f1ec','2B','nb','class_task','MQKH-KHYD-32PV',1,0,1,1);
CREATE TABLE devices (
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE, id TEXT NOT NULL,
    PRIMARY KEY (class, id)
);
INSERT INTO "devices" VALUES('19aa12c9d812f1ec','aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa');
INSERT INTO "devices" VALUES('19aa12c9d812f1ec','bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb');
INSERT INTO "devices" VALUES('19aa12c9d812f1ec','cccccccccccccccccccccccccccccccc');
CREATE TABLE pupils (
    id TEXT PRIMARY KEY, class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    picture INTEGER NOT NULL, track TEXT NOT NULL, page TEXT NOT NULL, step INTEGER NOT NULL,
    device TEXT NOT NULL, tab TEXT NOT NULL, seen REAL NOT NULL
);
INSERT INTO "pupils" VALUES('cedc945896020231','b784d51e09f5bdad',2,'','class_task',1,'dddddddddddddddddddddddddddddddd','ddddddddddddddddddddddddddddddd0',1.79822855552407646177e+09);
INSERT INTO "pupils" VALUES('55688af1872c3032','19aa12c9d812f1ec',0,'support','class_task',1,'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa','aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa0',1.79822855625812315933e+09);
INSERT INTO "pupils" VALUES('cd4c01bbb6ebdd4e','19aa12c9d812f1ec',1,'stretch','class_task',1,'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb','bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb0',1.79822855673407173155e+09);
INSERT INTO "pupils" VALUES('bc71a3c543f37fe6','19aa12c9d812f1ec',2,'','03_sum_practice',1,'cccccccccccccccccccccccccccccccc','ccccccccccccccccccccccccccccccc0',1.79822855746468591693e+09);
INSERT INTO "pupils" VALUES('23d19f2e2629d48f','19aa12c9d812f1ec',3,'','start',-1,'','',0.0);
CREATE TABLE records (
    pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE, key TEXT NOT NULL, text TEXT NOT NULL,
    PRIMARY KEY (pupil, key)
);
INSERT INTO "records" VALUES('cedc945896020231','learner:cedc945896020231','{
 "format": "dos-edu-progress",
 "version": 2,
 "id": "cedc945896020231",
 "name": "Panda",
 "saved": "2026-12-25T19:55:55.520+00:00",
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
INSERT INTO "records" VALUES('cedc945896020231','place:cedc945896020231:class-task','{"code":"SSKG-US42-225N","run":{"steps":[[["answer","6"]],[["answer","72"],["help"]]],"result":false},"unfinished":{},"challenge":null}');
INSERT INTO "records" VALUES('23d19f2e2629d48f','learner:23d19f2e2629d48f','{
 "format": "dos-edu-progress",
 "version": 2,
 "id": "23d19f2e2629d48f",
 "name": "Per",
 "saved": "2026-12-25T19:55:55.777+00:00",
 "level": "",
 "stages": {},
 "facts": {},
 "slips": {},
 "tasks": {},
 "class_tasks": {},
 "joined": []
}');
INSERT INTO "records" VALUES('55688af1872c3032','learner:55688af1872c3032','{
 "format": "dos-edu-progress",
 "version": 2,
 "id": "55688af1872c3032",
 "name": "Åse",
 "saved": "2026-12-25T19:55:56.256+00:00",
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
INSERT INTO "records" VALUES('55688af1872c3032','place:55688af1872c3032:class-task','{"code":"GAZW-28WD-322S","run":{"steps":[[["pair",0,3,null],["pair",1,2,null]],[["hint"],["pair",0,1,null]]],"result":false},"unfinished":{},"challenge":null}');
INSERT INTO "records" VALUES('cd4c01bbb6ebdd4e','learner:cd4c01bbb6ebdd4e','{
 "format": "dos-edu-progress",
 "version": 2,
 "id": "cd4c01bbb6ebdd4e",
 "name": "Ola",
 "saved": "2026-12-25T19:55:56.732+00:00",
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
INSERT INTO "records" VALUES('cd4c01bbb6ebdd4e','place:cd4c01bbb6ebdd4e:class-task','{"code":"R575-5U2E-32EH","run":{"steps":[[["pair",0,1,null],["pair",2,5,null],["pair",4,6,null],["pair",2,4,null],["pair",3,6,null],["pair",5,7,null]],[["hint"],["pair",0,3,null]]],"result":false},"unfinished":{},"challenge":null}');
INSERT INTO "records" VALUES('bc71a3c543f37fe6','place:bc71a3c543f37fe6:class-task','{"code":"MQKH-KHYD-32PV","run":{"steps":[[["pair",0,4,null],["pair",3,5,null],["pair",1,6,null],["pair",2,5,null]],[["hint"],["pair",0,6,null]]],"result":false},"unfinished":{},"challenge":null}');
INSERT INTO "records" VALUES('bc71a3c543f37fe6','place:bc71a3c543f37fe6:rules','{"visit":["deck",[[["card",2]],[["card",1]]]],"uno":false,"shaky":[]}');
INSERT INTO "records" VALUES('bc71a3c543f37fe6','place:bc71a3c543f37fe6:double-matches','{"mode":"find","level":"to-10","dice":[567406,6],"explore":[["G1","B1","R4","B4","Y9","Y5","B5"],["B9","Y3"],672071],"find":[[["B4","Y1","B2","R1","B7","B9","R8"],["B5","Y6"],676149],[["hint"],["hint"]]],"fill":[60274,[[]]]}');
INSERT INTO "records" VALUES('bc71a3c543f37fe6','place:bc71a3c543f37fe6:play','{"tab":"game","menu":{"preset":"classic","against":"bots","level":"random","players":2,"length":"one-round","coach":true},"dice":[870960,1],"game":[{"preset":"classic","against":"bots","level":"random","players":2,"length":"one-round","coach":true},504022,[["next"],["move","draw"]]],"playing":true,"referee":{"rules":"classic","shown":[],"color":"R","question":"legal","table":[[],[]],"adding":"center","problem":""},"pad":{"steps":[["game","classic","",""]],"color":"R"}}');
INSERT INTO "records" VALUES('bc71a3c543f37fe6','learner:bc71a3c543f37fe6','{
 "format": "dos-edu-progress",
 "version": 2,
 "id": "bc71a3c543f37fe6",
 "name": "Kari",
 "saved": "2026-12-25T19:55:57.436+00:00",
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
  "1+4": {
   "asked": 1,
   "right": 0,
   "recent": "0"
  },
  "1+2": {
   "asked": 1,
   "right": 0,
   "recent": "0"
  }
 },
 "slips": {},
 "tasks": {},
 "class_tasks": {
  "MQKH-KHYD-32PV": "1x---"
 },
 "joined": []
}');
INSERT INTO "records" VALUES('bc71a3c543f37fe6','place:bc71a3c543f37fe6:sum-practice','{"pictures":true,"round":{"step":"missing-10","facts":[[1,2],[5,5],[2,6],[3,6],[2,7],[1,9]],"dice":[151998,6],"level":"bonds-5","steps":[[["hint"],["card",0]]]}}');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('token','000000000000000000000000000000000000000000000000');
INSERT INTO "settings" VALUES('class','19aa12c9d812f1ec');
INSERT INTO "settings" VALUES('board','{"place:device:teacher": "{\"tab\":\"projector\",\"task\":\"MQKH-KHYD-32PV\",\"projector\":{\"other\":null,\"number\":2,\"steps\":[[2,[[\"pair\",0,6]]]],\"lifted\":null},\"wall\":\"questions\"}"}');
COMMIT;
PRAGMA application_id = 1146049349;
PRAGMA user_version = 1;
