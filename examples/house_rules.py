"""Checks three coding-standard rules: python house_rules.py -P PROJECT"""

import adalyze as lal


class HouseRules(lal.App):
    def process_unit(self, unit):
        for node in unit.root.findall(lal.AdaNode) if unit.root else []:
            match node:
                case lal.SubpDecl(p_declarative_scope=lal.PublicPart()) if not (node.p_doc or node.leading_comments):
                    print(f"{node.full_sloc_image}{node.p_fully_qualified_name} has no comment")
                case lal.ObjectDecl(p_declarative_scope=lal.PublicPart(), p_is_constant_object=False):
                    print(f"{node.full_sloc_image}a visible part declares a variable")
                case lal.Identifier() if (declared := node.p_xref()) and declared.p_relative_name.text != node.text:
                    print(f"{node.full_sloc_image}{node.text} is declared as {declared.p_relative_name.text}")


if __name__ == "__main__":
    HouseRules.run()
