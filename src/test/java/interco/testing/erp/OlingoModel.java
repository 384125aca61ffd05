package interco.testing.erp;

import java.util.List;
import org.apache.olingo.commons.api.edm.EdmPrimitiveTypeKind;
import org.apache.olingo.commons.api.edm.FullQualifiedName;
import org.apache.olingo.commons.api.edm.provider.CsdlAbstractEdmProvider;
import org.apache.olingo.commons.api.edm.provider.CsdlEntityContainer;
import org.apache.olingo.commons.api.edm.provider.CsdlEntityContainerInfo;
import org.apache.olingo.commons.api.edm.provider.CsdlEntitySet;
import org.apache.olingo.commons.api.edm.provider.CsdlEntityType;
import org.apache.olingo.commons.api.edm.provider.CsdlProperty;
import org.apache.olingo.commons.api.edm.provider.CsdlPropertyRef;
import org.apache.olingo.commons.api.edm.provider.CsdlSchema;

/** One entity set, whose key has the company in it as Dynamics 365 Finance's do, and is inherited from a base type. */
final class OlingoModel extends CsdlAbstractEdmProvider {
    static final String SET = "Customers";

    private static final FullQualifiedName BASE = new FullQualifiedName("Shop", "Party");
    private static final FullQualifiedName TYPE = new FullQualifiedName("Shop", "Customer");
    private static final FullQualifiedName CONTAINER = new FullQualifiedName("Shop", "Container");

    private static CsdlProperty property(String name, EdmPrimitiveTypeKind type) {
        return new CsdlProperty().setName(name).setType(type.getFullQualifiedName());
    }

    @Override
    public CsdlEntityType getEntityType(FullQualifiedName name) {
        CsdlEntityType type = new CsdlEntityType().setName(name.getName());
        return name.equals(BASE)
                ? type.setKey(List.of(
                                new CsdlPropertyRef().setName("dataAreaId"), new CsdlPropertyRef().setName("Account")))
                        .setProperties(List.of(
                                property("dataAreaId", EdmPrimitiveTypeKind.String)
                                        .setNullable(false),
                                property("Account", EdmPrimitiveTypeKind.String).setNullable(false)))
                : !name.equals(TYPE)
                        ? null
                        : type.setBaseType(BASE)
                                .setProperties(List.of(
                                        property("Name", EdmPrimitiveTypeKind.String)
                                                .setMaxLength(40),
                                        property("CreditLimit", EdmPrimitiveTypeKind.Decimal)
                                                .setPrecision(30)
                                                .setScale(6),
                                        property("Blocked", EdmPrimitiveTypeKind.Boolean)));
    }

    @Override
    public CsdlEntitySet getEntitySet(FullQualifiedName container, String name) {
        return name.equals(SET)
                ? new CsdlEntitySet().setName(SET).setType(TYPE).setIncludeInServiceDocument(true)
                : null;
    }

    @Override
    public CsdlEntityContainer getEntityContainer() {
        return new CsdlEntityContainer()
                .setName(CONTAINER.getName())
                .setEntitySets(List.of(getEntitySet(CONTAINER, SET)));
    }

    @Override
    public CsdlEntityContainerInfo getEntityContainerInfo(FullQualifiedName name) {
        return name == null || name.equals(CONTAINER)
                ? new CsdlEntityContainerInfo().setContainerName(CONTAINER)
                : null;
    }

    @Override
    public List<CsdlSchema> getSchemas() {
        return List.of(new CsdlSchema()
                .setNamespace("Shop")
                .setAlias("Self")
                .setEntityTypes(List.of(getEntityType(BASE), getEntityType(TYPE)))
                .setEntityContainer(getEntityContainer()));
    }
}
