"""Japanese. `en.py` explains the fields and the roles."""

from dos_edu.languages import en
from dos_edu.languages.language import CHOOSE, UNIT, Language, numbered

LANGUAGE = Language(
    name="日本語",
    has_spaces=False,
    numbers=en.LANGUAGE.numbers,
    number_characters=numbered(
        "〇/零/ゼロ 一 二 三 四 五 六 七 八 九 十 百 千 万 億 兆",
        *(*range(11), 100, 1000, 10**4, 10**8, 10**12),
    ),
    fractions={"半分": 2},
    card_numbers=numbered(
        "シャープ 一/いち 二/に 三/さん 四/よん 五/ご 六/ろく 七/なな/しち 八/はち 九/きゅう "
        "十/じゅう",
        *range(11),
    ),
    cards={
        "red": "あか 赤",
        "yellow": "きいろ 黄色 黄",
        "green": "みどり 緑",
        "blue": "あお 青",
        "red forms": "アカ レッド",
        "yellow forms": "キイロ イエロー",
        "green forms": "ミドリ グリーン",
        "blue forms": "アオ ブルー",
        "color ending": "(?:色|いろ)?い?",
        "between cards": "と や たす です",
        "wild": "ワイルド わいるど",
        "dos": "ドス",
        "card": "カード",
    },
    answers={
        "opening": r"""答え?(?![えは])[.…]? こたえ(?!は) 全部で ぜんぶで 合計(?!は) たぶん ちょうど
            ∴ よって したがって ゆえに \(答え?\)""",
        "closing": """です ですか でした だ である あります ある になります になる かな
            だ?と思います だ?とおもいます""",
        "equals": "は イコール または つまり",
        "about": "約 やく およそ おおよそ だいたい 大体 ほぼ",
        "rounded": "くらい ぐらい ほど 程度",
        "plus or minus": "プラスマイナス",
        "percentage points": "(?:パーセント|%)ポイント",
        "points": "ポイント",
        "units": """通り とおり 個 こ コ 枚 まい 組 くみ 組み 組み?合わ?せ ペア カード 手札 手 回
            かい 人 にん 点 てん ポイント 種類 しゅるい パターン ラウンド ゲーム 試合 セット つ 本
            件 勝 確率 (?:ダブル|シングル)?マッチ の数""",
        "before units": "の",
        "between units": "の",
    },
    signs={
        "%": "パーセント ぱ-せんと",
        "+": "たす 足す プラス",
        "-": "ひく 引く マイナス",
        "*": "かける 掛ける",
        "/": "わる 割る",
        "!": "の?階乗",
        "√": "ルート る-と",
        "π": "パイ",
        ":": "対",
        "under": "分の ぶんの 中の? のうちの?",
        "choose": "コンビネーション",
    },
    phrases={
        r"の([0-9]+|[a-z])乗": r"^(\1)",
        rf"{UNIT}? ?(?:の中)?から ?([0-9]+|[a-z]){UNIT}?を?(?:選ぶ|えらぶ){UNIT}?": rf"{CHOOSE}\1",
    },
    questions={
        "margin": "誤差",
        "percent": "パーセント",
        "interval": "区間",
        "score": "点 ポイント",
    },
    currencies={
        "USD": "ドル",
        "EUR": "ユーロ",
        "GBP": "ポンド",
        "JPY": "円 えん",
        "NOK": "クローネ",
    },
    headers={
        "name": "氏名 名前 お名前 なまえ おなまえ 姓名 生徒名 児童名 学生名 園児名",
        "pupil": "児童 生徒 学生 園児 学習者 参加者",
        "first": "名 下の名前",
        "middle": "ミドルネーム",
        "last": "姓 氏 名字 苗字 みょうじ",
        "filler": "の 漢字 戸籍 正式 通称 表示",
        "other": """番号 出席 学籍 学年 年 組 クラス 学級 性別 生年月日 ふりがな フリガナ よみがな
            よみ かな カナ ローマ字 保護者 担任 学校 住所 電話 備考 メールアドレス ユーザー""",
    },
    class_lists={
        "username": "ユーザ",
        "name": "名",
        "preferred": "通称",
        "title": r"""名簿 氏名 名前 一覧 学校 学級 クラス 担任 合計 平均 年度 現在 作成 印刷 出力
            年.{1,4}組 [\d年]\s*組 ねん.{0,9}くみ""",
        "summary": r"""[男女][子性]? [合小総]?計 平均点? [総人]数 在籍 [児生][童徒]数? 以上 以下余白
            配点 満点 ページ 頁 全体 全 クラス 学級 テスト 令和 現在 (?<=\d)\s?[名人年月日]""",
        "genders": "[男女][子性]?",
    },
    prose_scales=numbered("千 万 億 兆", 10**3, 10**4, 10**8, 10**12),
    prose_article=r"1(?=[つ枚回組人個度点本手]|通り|まい|かい)|(?<=分の)1(?![\d.,])",
)
